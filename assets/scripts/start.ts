// The first script of the page. It gets isolation if it can, and then starts the app.

import loadApp from "app";
import { showKeyHints } from "./keyboard/hints.ts";
import { keepFocus } from "./keyboard/keep-focus.ts";
import { jumpBetweenParts } from "./keyboard/parts.ts";
import { isolate, registerServiceWorker } from "./start/isolation.ts";
import { keepForOffline } from "./start/offline.ts";
import { previewChapter } from "./start/preview.ts";

const ASSETS = new URL("./", import.meta.url);

async function start(): Promise<void> {
  const hasServiceWorker = registerServiceWorker();
  // Before the app, so that a reload has nothing to lose.
  await isolate(hasServiceWorker);
  await previewChapter(ASSETS);
  await loadApp();
  keepFocus();
  jumpBetweenParts();
  showKeyHints();
  for (const id of ["starting", "start-failure"]) document.getElementById(id)?.remove();
  // A figure in someone else's page should not fetch the whole course.
  if (!location.hash.startsWith("#/embed/") && (await hasServiceWorker)) {
    // Storage may be full or blocked. The site then works as before, online.
    keepForOffline(ASSETS).catch(() => {});
  }
}

start().catch((error) => {
  console.error(error);
  document.getElementById("start-failure")?.removeAttribute("hidden");
});
