// How releases lie in the browser's cache. A release is a page and the one folder of assets that it
// names. The folder's name is a hash of its contents, so files of two releases can never mix.

/** In the folder of assets. It is cached last. */
export const FILE_LIST = "files.json";

/** Several copies of the site may share an origin, under different paths. */
function prefix(site: URL): string {
  return `spanlab ${site.pathname} `;
}

export function cacheName(site: URL, assets: URL): string {
  return prefix(site) + assets.href.slice(site.href.length);
}

/** The newest first. */
export async function releaseCaches(site: URL): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(prefix(site))).reverse();
}

/** The page of the newest whole release, or else of the newest one. */
export async function cachedPage(site: URL): Promise<Response | undefined> {
  const names = await releaseCaches(site);
  for (const cacheName of names) {
    const list = new URL(cacheName.slice(prefix(site).length) + FILE_LIST, site);
    if (await caches.match(list, { cacheName })) return caches.match(site, { cacheName });
  }
  return names[0] ? caches.match(site, { cacheName: names[0] }) : undefined;
}
