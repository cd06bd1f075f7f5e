// The course's chapters, found as the build finds them.

import { readdirSync, readFileSync } from "node:fs";

const FOLDER = new URL("../../lessons/chapters/", import.meta.url);

export const CHAPTERS = readdirSync(FOLDER).map((folder) => ({
  id: folder.replace(/^\d+-/, ""),
  read: (file: string) => readFileSync(new URL(`${folder}/${file}`, FOLDER), "utf8"),
}));

export function chapter(id: string): (typeof CHAPTERS)[number] {
  const found = CHAPTERS.find((it) => it.id === id);
  if (found === undefined) throw new Error(`There is no chapter ${id}.`);
  return found;
}
