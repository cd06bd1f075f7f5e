// The keywords are predefined, so that a program works with or without this header.
#pragma once
