// Keeps the files and pages that let an installed copy start offline. Entries never pass through here:
// they stay in the outbox, which no update touches.

/** The server puts its own line in front of this file. @type {{version: string, files: string[]}} */
const release = Reflect.get(self, "release");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Not modules, which a service worker cannot be in every browser. The three files share their names.
importScripts(...["keeping", "opening"].map((part) => `/static/${release.version}/js/worker/${part}.js`));

const COUNTER = "/hand/dialog";

worker.addEventListener("install", (event) => {
  event.waitUntil(keepRelease().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOldReleases().then(() => worker.clients.claim()));
});

let refreshing = Promise.resolve(false);
worker.addEventListener("message", (event) => {
  /** @type {string[] | undefined} */
  const addresses = event.data.addresses;
  if (!addresses) refreshing = refreshing.then(refreshPages).catch(() => false);
  const answer = addresses ? Promise.all(addresses.map(howItOpens)) : refreshing;
  event.waitUntil(answer.then((result) => event.ports[0]?.postMessage(result)));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, searchParams } = new URL(request.url);
  if (origin !== location.origin) return;
  const isFile = pathname.startsWith("/static/") || pathname.startsWith(`${ENGINE_LIST}/runtime/`);
  if (request.method !== "GET") {
    if (isOwnForm(request)) event.respondWith(fetch(request).catch(stayOnPage));
  } else if (request.mode === "navigate") {
    event.respondWith(openPage(event));
  } else if (pathname === COUNTER && searchParams.get("release") === release.version) {
    event.respondWith(keptAt(COUNTER).then((kept) => kept ?? fetch(request)));
  } else if (isFile && !request.headers.has("Range")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

/** Another site's form must reach the server untouched, for it to see whose it is. @param {Request} request */
function isOwnForm({ mode, referrer, headers }) {
  const plain = headers.get("Content-Type") === "application/x-www-form-urlencoded";
  return mode === "navigate" && plain && referrer.startsWith(`${location.origin}/`);
}

/** The browser's own error page would lose what was typed, and an installed app has no way back from it. */
async function stayOnPage() {
  for (const page of await worker.clients.matchAll()) page.postMessage("unreachable");
  return new Response(null, { status: 204 });
}
