// Cuts the Lab's two fonts down to what the styles use. Its argument is the folder of a site's fonts.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import subsetFont from "subset-font";

/** As in `fonts.css`. */
const WEIGHTS = { min: 400, max: 700 };
/** The files hold only Latin characters, and all of those stay. */
const EVERY_CHARACTER = String.fromCharCode(...Array(0xd800).keys());

/**
 * @param {string} name
 * @param {{ keepsAlternates: boolean }} options Alternates are ligatures and tabular figures.
 */
async function trim(name, { keepsAlternates }) {
  const path = join(process.argv[2] ?? ".", name);
  const trimmed = await subsetFont(await readFile(path), EVERY_CHARACTER, {
    targetFormat: "woff2",
    variationAxes: { wght: WEIGHTS },
    noLayoutClosure: !keepsAlternates,
  });
  await writeFile(path, trimmed);
}

await trim("inter-latin-wght-normal.woff2", { keepsAlternates: true });
await trim("jetbrains-mono-latin-wght-normal.woff2", { keepsAlternates: false });
