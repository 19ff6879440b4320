// Answers a request on the phone, as the server would, and puts the moves that it makes in the outbox.

import { newId, wallTime } from "../table/outbox/stamps.js";
import { askPython } from "./client.js";
import { allCopies, amend, copyOf, keep, prune, queue, wholeLog } from "./copies.js";
import { listing } from "./files.js";
import { sendSoon, sync } from "./sync.js";

/** @typedef {import("./client.js").Answer} Answer */

const COOKIE_SECONDS = 400 * 24 * 60 * 60;

/** Whether this page's game is in the engine's hands. It then stays there until the page is left. */
export const engine = { inCharge: false };

/** By the number of entries that a board was drawn after, the last of them. @type {Map<string, string | undefined>} */
const drawnAfter = new Map();
/** @type {Promise<unknown>} */
let line = Promise.resolve();
let houseIsMoving = false;

/** @param {string} path */
export const gameIn = (path) => path.match(/^\/practice\/([\w-]{8,})/)?.[1] ?? "";

/** @param {string} id */
export function lastEntryOf(id) {
  const copy = copyOf(id);
  return copy ? wholeLog(copy).at(-1)?.id : undefined;
}

/** The server reads and writes the same cookie. @param {string} [kind] */
function preferencesFor(kind) {
  return document.cookie.match(`(?:^|; )practice-${kind}="?([^;"]*)`)?.[1] ?? "";
}

/** @param {string} id @param {{values?: Record<string, string>}} request @returns {Promise<Answer>} */
async function run(id, request) {
  const copy = copyOf(id);
  const entries = copy ? wholeLog(copy) : [];
  const last = entries.at(-1)?.id;
  // The server may have put entries of its own before the phone's, which changes numbers but not the game.
  const after = request.values?.after ?? "";
  const same = drawnAfter.has(after) && drawnAfter.get(after) === last;
  const values = same ? { ...request.values, after: String(entries.length) } : request.values;
  const preferences = preferencesFor(copy?.kind);
  const answer = await askPython({ ...request, values, preferences, game: copy && { ...copy, entries } });
  if (!copy) return answer;
  // Another tab, or the server, has moved meanwhile.
  if (lastEntryOf(id) !== last) return run(id, request);

  const { added = [], over, summary } = answer;
  drawnAfter.set(String(entries.length + added.length), added.at(-1)?.id ?? last);
  if (answer.preferences && answer.preferences !== preferences) {
    // biome-ignore lint/suspicious/noDocumentCookie: older Safari has no cookieStore.
    document.cookie = `practice-${copy.kind}=${answer.preferences}; path=/; max-age=${COOKIE_SECONDS}; samesite=lax`;
  }
  if (added.length) {
    queue(id, added);
    amend(id, { over, summary, played: Date.now() });
    sendSoon(id);
  }
  return answer;
}

/** @param {string} id @param {object} request */
function inTurn(id, request) {
  const answer = line.then(() => run(id, request));
  line = answer.catch(() => {});
  return answer;
}

/** One move at a time, so that a tap is never kept waiting behind a whole round of bots. @param {string} id */
async function advanceBots(id) {
  if (houseIsMoving) return;
  houseIsMoving = true;
  try {
    for (let more = true; more; ) {
      more = Boolean((await inTurn(id, {})).canAdvance);
      document.dispatchEvent(new Event("practice:changed"));
    }
  } finally {
    houseIsMoving = false;
  }
}

/** @param {NonNullable<Answer["dealt"]>} dealt */
async function begin(dealt) {
  const id = newId();
  const beginner = !allCopies().some((copy) => copy.kind === dealt.kind && (copy.over || !copy.beginner));
  const group = (await listing())?.group ?? null;
  prune();
  keep({ ...dealt, id, group, beginner, at: wallTime(), entries: [], unsent: true, played: Date.now() });
  sync(id);
  return `/practice/${id}`;
}

/**
 * Rejects with an `EngineTrouble` if the engine cannot start.
 * @param {string} address
 * @param {Record<string, unknown>} fields
 * @param {boolean} whole A whole page is wanted, and not the board alone.
 */
export async function askEngine(address, fields, whole) {
  const { pathname: path, searchParams } = new URL(address, location.href);
  const pairs = [...searchParams, ...Object.entries(fields)];
  const values = Object.fromEntries(pairs.map(([name, value]) => [name, String(value)]));
  const answer = await inTurn(gameIn(path), { path, values, whole });
  if (answer.dealt) return { ...answer, location: await begin(answer.dealt) };
  if (answer.canAdvance) advanceBots(gameIn(path));
  return answer;
}
