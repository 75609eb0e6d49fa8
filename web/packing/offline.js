// Keeps one version of the site, whole, so that it opens with no network. It never touches the player's files.
/* global VERSION, FILES -- build.js supplies them */

// Other sites, and other copies of this one, may share the host.
const FAMILY = `ezoc ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;

async function install() {
  const cache = await caches.open(CACHE);
  // A host may still give an old file for a while after a release: the install then fails, and is tried again.
  await cache.addAll(FILES.map(({ name, integrity }) => new Request(name, { integrity, cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  // A browser will not open a page from a response that was redirected, as some hosts do for index.html.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
