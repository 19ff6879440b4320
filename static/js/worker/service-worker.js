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
const ENGINE_LIST = "/offline/engine";
const ENGINE_SHELL = "/offline/practice";
const ENGINE_CODE = "engine-code";

/** The engine can make these pages: see companion/practice/phone/routes.py. */
const ENGINE_PATHS = /^\/(practice\/(?!new\/|learn\/)|puzzles)/;
/** A script fills these in from the query, so one copy serves for all. */
const ANY_QUERY = /^\/(hand$|practice\/new\/)/;
/** These are also kept whenever they are looked at. */
const KEPT_AS_SEEN = /^\/(history|stats)(\/[\w-]+)*$/;
const MOST_SEEN = 60;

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

/** A page that is still open may yet ask for a file of the release before this one. */
async function dropOldReleases() {
  const old = (await caches.keys()).filter(
    (name) => /^(files|pages)-/.test(name) && ![FILES, PAGES].includes(name),
  );
  const previous = old.filter((name) => name.startsWith("files-")).at(-1);
  await Promise.all(old.filter((name) => name !== previous).map((name) => caches.delete(name)));
}

/** Fetches the pages again when the server says that they have changed. Resolves to whether all are kept. */
async function refreshPages() {
  const listing = await fetch(LIST);
  if (!listing.ok) throw new Error("The server cannot list its pages");
  /** @type {{version: string, reader: string, stamp: string, pages: string[], steady: string[]}} */
  const { version, reader, stamp, pages, steady } = await listing.clone().json();
  if (version !== release.version) return false;
  const known = await (await keptAt(LIST))?.json();
  const cache = await caches.open(PAGES);
  let whole = true;
  if (known?.stamp !== stamp) {
    const sameReader = known?.reader === reader;
    for (const path of pages.filter((path) => !sameReader || !steady.includes(path))) {
      const asked = Date.now();
      const response = await fetch(path, { headers: { Accept: "text/html" } });
      // One page that fails must not cost the phone all the others.
      if (response.ok) await cache.put(path, await markedAsKept(response, asked));
      else whole = false;
    }
    const others = (await cache.keys()).map(({ url }) => new URL(url));
    const unlisted = others.filter(({ pathname, search }) => ![LIST, ...pages].includes(pathname + search));
    const seen = sameReader ? unlisted.filter(({ pathname }) => KEPT_AS_SEEN.test(pathname)) : [];
    for (const url of unlisted) if (!seen.slice(-MOST_SEEN).includes(url)) await cache.delete(url.href);
    if (whole) await cache.put(LIST, listing);
  }
  // Tables must work whatever happens to the engine, and its own page says what it lacks.
  await updateEngine().catch(() => {});
  return whole;
}

/** On a phone that keeps the engine, fetches what a new release has changed. */
async function updateEngine() {
  if (!(await caches.has(ENGINE_CODE))) return;
  /** @type {{url: string, size: number, cache: string}[]} */
  const files = (await (await keptAt(ENGINE_LIST))?.json())?.files ?? [];
  for (const { url, size, cache: name } of files) {
    if (await caches.match(url)) continue;
    const response = await fetch(url);
    const content = await response.blob();
    if (!response.ok || content.size !== size) return;
    const cache = await caches.open(name);
    await cache.put(url, new Response(content, { headers: { "Content-Type": content.type } }));
    for (const kept of await cache.keys()) {
      if (!files.some((file) => file.url === new URL(kept.url).pathname)) await cache.delete(kept);
    }
  }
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

/** What an address is kept under. @param {URL} url */
function keyOf({ pathname, search }) {
  const query = new URLSearchParams(ANY_QUERY.test(pathname) ? "" : search);
  query.delete("back");
  return String(query) ? `${pathname}?${query}` : pathname;
}

/** A page with nothing in it, which a script fills from the phone's own copy of a game. @param {URL} url */
async function blankFor({ pathname }) {
  const table = pathname.match(/^\/table\/([\w-]+)\//);
  if (table) return keptAt(`/offline/table/${table[1]}`);
  return ENGINE_PATHS.test(pathname) && (await caches.has(ENGINE_CODE)) ? keptAt(ENGINE_SHELL) : undefined;
}

/** With no server. @param {string} address @returns {Promise<"kept" | "blank" | null>} */
async function howItOpens(address) {
  const url = new URL(address);
  return (await keptAt(keyOf(url))) ? "kept" : (await blankFor(url)) ? "blank" : null;
}

/** The server's page if it comes in good time, and otherwise the kept one. @param {FetchEvent} event */
async function openPage(event) {
  const url = new URL(event.request.url);
  const shell = url.pathname === ENGINE_SHELL && (await keptAt(ENGINE_SHELL));
  if (shell) return shell;
  const asked = Date.now();
  const served = fetch(event.request).then(heard, () => undefined);
  const blank = await blankFor(url);
  const kept = (await keptAt(keyOf(url))) ?? blank;

  const response = await Promise.race([served, giveUp(served, Boolean(kept))]);
  if (!response || PROXY_ALONE.includes(response.status)) {
    return kept ?? (await keptAt(APOLOGY)) ?? response ?? Response.error();
  }
  if (response.status >= 500) return kept ?? response;
  if (response.ok && KEPT_AS_SEEN.test(url.pathname))
    event.waitUntil(keepAsSeen(url, response.clone(), asked));
  // A game that the server does not know may be one that this phone has yet to send.
  const mayBeOurs = ENGINE_PATHS.test(url.pathname) ? response.status === 404 : response.status >= 400;
  return mayBeOurs ? (blank ?? response) : response;
}

/** @param {URL} url @param {Response} response @param {number} time */
async function keepAsSeen(url, response, time) {
  if (!response.headers.get("Content-Type")?.startsWith("text/html")) return;
  const cache = await caches.open(PAGES);
  await cache.put(keyOf(url), await markedAsKept(response, time)).catch(() => {});
}

/** @param {Response} response */
function heard(response) {
  silent = false;
  return response;
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * With nothing kept to show instead, a slow page is waited for while the server shows signs of life.
 * @param {Promise<Response | undefined>} served @param {boolean} hasCopy
 */
async function giveUp(served, hasCopy) {
  let answered = false;
  served.then(() => {
    answered = true;
  });
  await pause(silent ? THIN_PATIENCE_MS : PATIENCE_MS);
  if (answered || (!hasCopy && (await isAlive()))) return served;
  silent = !answered;
  return undefined;
}

function isAlive() {
  return Promise.race([fetch("/health").then(Boolean, () => false), pause(PATIENCE_MS)]);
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
