// Sends solo games' waiting moves to the server, and keeps this phone's copies up to date.

import { dequeue, waitingIn } from "../table/outbox/outbox.js";
import { ask, syncs } from "../table/outbox/sync.js";
import { allCopies, amend, copyOf, isAhead, keep, letGo, prune, queue } from "./copies.js";

/** @typedef {import("./copies.js").Copy} Copy */

const BATCH = 500;
const RETRY_MS = 3_000;
const TURNED_AWAY = [400, 403, 404, 413, 422];

/** @type {Map<string, {running?: Promise<boolean>, again?: boolean, timer?: number, reached?: boolean}>} */
const lines = new Map();

/** Whether the last exchange about this game got an answer. @param {string} id */
export const wasReached = (id) => lines.get(id)?.reached;

/**
 * Resolves to whether the server answered. While moves are waiting, a failed attempt is repeated by itself.
 * @param {string} id
 */
export function sync(id) {
  const line = lines.get(id) ?? {};
  lines.set(id, line);
  line.again = true;
  line.running ??= (async () => {
    clearTimeout(line.timer);
    line.timer = undefined;
    while (line.again) {
      line.again = false;
      line.reached = await exchange(id);
      line.again = line.reached && (line.again || isSendable(copyOf(id)));
      syncs.dispatchEvent(new Event("change"));
    }
    if (isSendable(copyOf(id))) line.timer = setTimeout(() => sync(id), RETRY_MS);
    line.running = undefined;
    return Boolean(line.reached);
  })();
  return line.running;
}

/** At once, unless the server is gone and the next try is already planned. @param {string} id */
export function sendSoon(id) {
  if (!lines.get(id)?.timer) sync(id);
}

/** The oldest first. One that was turned away gets another try, since a link may have been scanned since. */
export async function sendAll() {
  for (const copy of allCopies().reverse()) if (isAhead(copy) && !copy.movedOn) await sync(copy.id);
}

/** Fetches this phone's latest solo games, so that each can carry on with no server. */
export async function fetchLatest() {
  const { answer } = await ask("/offline/solo-games");
  for (const [id, length] of Object.entries(answer.games ?? {})) {
    if (copyOf(id)?.entries.length !== length) await sync(id);
  }
  prune();
}

/** @param {Copy | null} copy */
function isSendable(copy) {
  return copy !== null && isAhead(copy) && !copy.movedOn && !copy.refused;
}

/** @param {string} id */
async function exchange(id) {
  const asked = copyOf(id);
  const { status, answer } = await ask(`/practice/${id}/log`, "POST", {
    dealt: asked?.unsent ? { ...asked, entries: undefined } : undefined,
    after: asked?.entries.length ?? 0,
    last: asked?.entries.at(-1)?.id,
    entries: waitingIn(id).slice(0, BATCH),
  });
  const copy = copyOf(id);
  const refused = answer.error && [409, ...TURNED_AWAY].includes(status);
  if (!refused && !(status === 200 && answer.entries)) return false;
  // Another tab has had an answer meanwhile, or the player has removed the game.
  if (copy?.entries.length !== asked?.entries.length) return true;
  if (!refused) takeIn(id, copy, answer);
  else if (status === 404 && copy && !copy.unsent) sendAgainFrom(0, { ...copy, unsent: true });
  else if (!copy || !isAhead(copy)) letGo(id);
  else if (status === 409) amend(id, { movedOn: true });
  else amend(id, { refused: answer.error });
  return true;
}

/** The server has gone back to a backup, so this phone's later entries wait again. @param {number} count @param {Copy} copy */
function sendAgainFrom(count, copy) {
  queue(copy.id, copy.entries.slice(count), "first");
  keep({ ...copy, entries: copy.entries.slice(0, count) });
}

/** @param {string} id @param {Copy | null} copy @param {any} answer */
function takeIn(id, copy, { after, kind, group, at, setup, players, beginner, refused, ...answer }) {
  /** @type {import("./copies.js").Move[]} */
  const news = answer.entries.map((/** @type {any} */ { id, body, by }) => ({ id, body, house: !by }));
  const entries = [...(copy?.entries.slice(0, after) ?? []), ...news];
  const firstLost = copy?.entries.findIndex((entry, index) => entry.id !== entries[index]?.id) ?? -1;
  if (copy && firstLost >= 0) return sendAgainFrom(firstLost, copy);

  const waiting = waitingIn(id);
  const places = new Map(entries.map((entry, index) => [entry.id, index + 1]));
  const arrived = waiting.filter((entry) => places.has(entry.id));
  const ahead = arrived.length < waiting.length;
  // Moves that still wait follow from the last that arrived, and not from what the server has added since.
  if (ahead) entries.length = Math.max(after, places.get(arrived.at(-1)?.id ?? "") ?? 0);
  const over = ahead ? copy?.over : answer.over;
  // A game under way keeps its colours and its tips.
  const known = { id, kind, group, at, setup, players, beginner, ...copy };
  const played = (copy ? news.length > arrived.length : !over) ? Date.now() : copy?.played;
  keep({ ...known, played, entries, over, refused, unsent: false, movedOn: false });
  for (const entry of arrived) dequeue(id, entry.id);
  if (answer.deleted && !ahead) letGo(id);
}
