// Adds the isolation headers that a plain static host does not send, and serves the site offline.
// It knows no release: the page fills the cache, and this only reads it.

import { cachedPage } from "../scripts/shared/releases.ts";

declare const self: ServiceWorkerGlobalScope;

/** A network that neither answers nor fails must not keep a cached site from opening. */
const PATIENCE_MILLISECONDS = 4000;

const site = new URL(self.registration.scope);

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== site.origin) return;
  const path = pathname.slice(site.pathname.length);
  if (request.mode === "navigate" && (path === "" || path === "index.html")) {
    event.respondWith(page(request).then((response) => isolated(response, request)));
  } else if (path.startsWith("assets-")) {
    event.respondWith(asset(request).then((response) => isolated(response, request)));
  }
});

/** From the network if it answers, so that a new release is seen at once. */
async function page(request: Request): Promise<Response> {
  // A page from the browser's own cache might name assets that the host has since removed.
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const cached = await cachedPage(site).catch(() => undefined);
  if (!cached) return fresh;
  const usable = fresh.then((response) => (response.status >= 500 ? cached : response));
  const tooLate = new Promise<Response>((resolve) => {
    setTimeout(resolve, PATIENCE_MILLISECONDS, cached);
  });
  return Promise.race([usable.catch(() => cached), tooLate]);
}

/** An asset never changes under its address. */
async function asset(request: Request): Promise<Response> {
  const cached = await caches.match(request, { ignoreVary: true }).catch(() => undefined);
  return cached ?? fetch(request);
}

function isolated(response: Response, request: Request): Response {
  if (response.type === "opaqueredirect") return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  // Chromium then isolates a frame even in a page that is not isolated itself.
  if (request.destination === "iframe") {
    headers.set("Document-Isolation-Policy", "isolate-and-require-corp");
  }
  const { status, statusText } = response;
  return new Response(response.body, { status, statusText, headers });
}
