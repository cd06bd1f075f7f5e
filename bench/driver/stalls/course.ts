// The course: every chapter, opened and read to its end.

import { readdirSync } from "node:fs";
import type { Tour } from "./visit.ts";

const CHAPTERS = readdirSync("lessons/chapters").map((folder) => folder.replace(/^\d+-/, ""));

const CHAPTER = ".chapter:not(.arriving) .exercise[data-seed]";

export const COURSE: Record<string, Tour> = {
  "the course": async (visit) => {
    await visit.about("the contents and the glossary").open("learn", ".learn");
    await visit.scroll();
    await visit.open("learn/glossary", ".learn dl");
    await visit.scroll();
    for (const chapter of CHAPTERS) {
      await visit.about("opening a chapter").open(`learn/${chapter}`, CHAPTER);
      await visit.about("scrolling through a chapter").scroll(chapter);
    }
  },

  "a first visit to a chapter": async (visit) => {
    await visit.about("opening").open("learn/caches", CHAPTER);
    await visit.about("hints and solutions").press("Hint");
    await visit.press("Solution");
  },
};
