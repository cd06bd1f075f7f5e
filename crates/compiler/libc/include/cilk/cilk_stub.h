// The serial elision: after this header, the keywords mean nothing.
#pragma once
#warning <cilk/cilk_stub.h> removes the Cilk keywords, so nothing after it is parallel

#define _Cilk_spawn
#define _Cilk_sync ((void)0)
#define _Cilk_scope
#define _Cilk_for for
#define _Hyperobject(identity, reduce)
