// Part of the service worker: whether a page comes from the server or from what the phone has kept.

const APOLOGY = "/offline";
const ENGINE_SHELL = "/offline/practice";
/** The engine can make these pages: see companion/practice/phone/routes.py. */
const ENGINE_PATHS = /^\/(practice\/(?!new\/|learn\/)|puzzles)/;

const PATIENCE_MS = 3_000;
const THIN_PATIENCE_MS = 400;
const PROXY_ALONE = [502, 504];

/** A computer that is asleep, or on another network, never says no. After one long wait, the next is short. */
let silent = false;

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
  event.waitUntil(keepAsSeen(url, response, asked));
  // A game that the server does not know may be one that this phone has yet to send.
  const mayBeOurs = ENGINE_PATHS.test(url.pathname) ? response.status === 404 : response.status >= 400;
  return mayBeOurs ? (blank ?? response) : response;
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
