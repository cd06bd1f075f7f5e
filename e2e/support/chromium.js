import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * The Chromium that xtask chose, or else one on PATH. Without either, Playwright uses its own.
 * @returns {string | undefined}
 */
export function chromiumPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  return process.env.SPANLAB_CHROMIUM ?? onPath;
}
