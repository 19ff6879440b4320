// Keeps the files and pages that let an installed copy start offline. Entries never pass through here:
// they stay in the outbox, which no update touches.

/** The server puts its own line in front of this file. @type {{version: string, files: string[]}} */
const release = Reflect.get(self, "release");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Pages are kept with the files that they were made for, so that the two always match.
const FILES = `files-${release.version}`;
const PAGES = `pages-${release.version}`;
const LIST = "/offline/pages";
const APOLOGY = "/offline";
const COUNTER = "/hand/dialog";
const PATIENCE_MS = 3_000;
const THIN_PATIENCE_MS = 400;
const PROXY_ALONE = [502, 504];

/** A computer that is asleep, or on another network, never says no. After one long wait, the next is short. */
let silent = false;

worker.addEventListener("install", (event) => {
  const files = caches.open(FILES).then((cache) => cache.addAll(release.files));
  event.waitUntil(files.then(refreshPages).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOldReleases().then(() => worker.clients.claim()));
});

let refreshing = Promise.resolve();
worker.addEventListener("message", (event) => {
  refreshing = refreshing.then(refreshPages).catch(() => {});
  event.waitUntil(refreshing);
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, searchParams } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method !== "GET") {
    if (isOwnForm(request)) event.respondWith(fetch(request).catch(stayOnPage));
  } else if (request.mode === "navigate") {
    event.respondWith(openPage(request));
  } else if (pathname === COUNTER && searchParams.get("release") === release.version) {
    event.respondWith(keptAt(COUNTER).then((kept) => kept ?? fetch(request)));
  } else if (pathname.startsWith("/static/") && !request.headers.has("Range")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

/** A page that is still open may yet ask for a file of the release before this one. */
async function dropOldReleases() {
  const old = (await caches.keys()).filter((name) => name !== FILES && name !== PAGES);
  const previous = old.filter((name) => name.startsWith("files-")).at(-1);
  await Promise.all(old.filter((name) => name !== previous).map((name) => caches.delete(name)));
}

/** Fetches the pages again when the server says that they have changed. */
async function refreshPages() {
  const listing = await fetch(LIST);
  if (!listing.ok) throw new Error("The server cannot list its pages");
  const { version, stamp, pages } = await listing.clone().json();
  const cache = await caches.open(PAGES);
  const known = await (await cache.match(LIST, { ignoreVary: true }))?.json();
  if (version !== release.version || known?.stamp === stamp) return;
  for (const path of pages) {
    const asked = Date.now();
    const response = await fetch(path, { headers: { Accept: "text/html" } });
    if (!response.ok) throw new Error(`The server cannot make ${path}`);
    await cache.put(path, path === APOLOGY ? response : await markedAsKept(response, asked));
  }
  for (const kept of await cache.keys()) {
    if (!pages.includes(new URL(kept.url).pathname)) await cache.delete(kept);
  }
  await cache.put(LIST, listing);
}

/** Lets the page say that it may be out of date, and since when. @param {Response} response @param {number} time */
async function markedAsKept(response, time) {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  return new Response((await response.text()).replace("<html ", `<html data-kept="${time}" `), { headers });
}

/** @param {string} path */
function keptAt(path) {
  return caches.match(path, { cacheName: PAGES, ignoreVary: true });
}

/** The server's page if it comes in good time, and otherwise the kept one. @param {Request} request */
async function openPage(request) {
  const served = fetch(request).then(heard, () => undefined);
  const { pathname, searchParams } = new URL(request.url);
  const table = pathname.match(/^\/table\/([\w-]+)\//);
  const blank = table ? await keptAt(`/offline/table/${table[1]}`) : undefined;
  // Any other query asks for something that the kept page does not show.
  searchParams.delete("back");
  const kept = (String(searchParams) && pathname !== "/hand" ? undefined : await keptAt(pathname)) ?? blank;

  const response = await Promise.race([served, giveUp(served, Boolean(kept))]);
  if (!response || PROXY_ALONE.includes(response.status)) {
    return kept ?? (await keptAt(APOLOGY)) ?? response ?? Response.error();
  }
  if (response.status >= 500) return kept ?? response;
  // A table that the server does not know may be one that this phone has yet to send.
  return response.status >= 400 ? (blank ?? response) : response;
}

/** @param {Response} response */
function heard(response) {
  silent = false;
  return response;
}

/**
 * With nothing kept to show instead, a slow page is waited for while the server shows signs of life.
 * @param {Promise<Response | undefined>} served @param {boolean} hasCopy
 */
async function giveUp(served, hasCopy) {
  let answered = false;
  served.then(() => {
    answered = true;
  });
  await new Promise((done) => setTimeout(done, silent ? THIN_PATIENCE_MS : PATIENCE_MS));
  if (answered || (!hasCopy && (await isAlive()))) return served;
  silent = !answered;
  return undefined;
}

function isAlive() {
  return fetch("/health", { signal: AbortSignal.timeout(PATIENCE_MS) }).then(Boolean, () => false);
}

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
