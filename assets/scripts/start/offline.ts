// Copies this release into the browser's cache, from which the service worker serves it offline.

import { cacheName, FILE_LIST, releaseCaches } from "../shared/releases.ts";

/** Time for the page to fetch what it needs now, before the rest competes with it. */
const DELAY_MILLISECONDS = 2500;
/** A tab that is still open on the release before this one may yet ask for its files. */
const RELEASES_KEPT = 2;

export async function keepForOffline(assets: URL): Promise<void> {
  const site = new URL("../", assets);
  const name = cacheName(site, assets);
  const cache = await caches.open(name);
  const list = new URL(FILE_LIST, assets);
  if (await cache.match(list)) return;

  const page = await fetch(site, { cache: "no-cache" });
  // The site may have been updated since this page was loaded.
  if (!(await page.clone().text()).includes(assets.href.slice(site.href.length))) return;
  await cache.put(site, page);

  const fetched = performance.getEntriesByType("resource").map((entry) => entry.name);
  await addMissing(
    cache,
    fetched.filter((address) => address.startsWith(assets.href)),
  );
  await new Promise((resolve) => setTimeout(resolve, DELAY_MILLISECONDS));
  const listed = await fetch(list);
  const files: string[] = await listed.clone().json();
  await addMissing(
    cache,
    files.map((file) => new URL(file, assets).href),
  );
  // Last, as the sign that the release is whole.
  await cache.put(list, listed);

  const others = (await releaseCaches(site)).filter((other) => other !== name);
  for (const old of others.slice(RELEASES_KEPT - 1)) await caches.delete(old);
}

async function addMissing(cache: Cache, addresses: string[]): Promise<void> {
  for (const address of addresses) {
    if (!(await cache.match(address))) await cache.add(address);
  }
}
