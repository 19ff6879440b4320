// This phone's copies of solo practice games. Moves that the server lacks wait in the outbox, like a table's.

import { forget, keysFrom, recall, remember } from "../lib/storage.js";
import { dequeue, update, waitingIn } from "../table/outbox/outbox.js";
import { newId, wallTime } from "../table/outbox/stamps.js";

/**
 * @typedef {{id: string, body: import("../table/outbox/outbox.js").Body, house?: boolean, at?: string}} Move
 * @typedef {object} Copy
 * @property {string} id
 * @property {string} kind
 * @property {string | null} group
 * @property {string} at
 * @property {Record<string, any>} setup
 * @property {{name: string, colour: number}[]} players
 * @property {Move[]} entries Those that the server has.
 * @property {boolean} [unsent] The server has not heard of the game yet.
 * @property {boolean} [over]
 * @property {boolean} [beginner]
 * @property {string} [summary]
 * @property {boolean} [movedOn] It was also played elsewhere, and the player has yet to choose.
 * @property {string} [refused] Why the server will not take its moves.
 * @property {number} [played] When it last gained a move on this phone.
 * @property {number} [touched]
 */

const START = "practice:";
const KEPT = 12;

/** @param {string} id @returns {Copy | null} */
export const copyOf = (id) => recall(START + id);

/** The latest first. @returns {Copy[]} */
export function allCopies() {
  const copies = keysFrom(START).map(recall);
  return copies.filter((copy) => copy?.entries).sort((first, second) => second.touched - first.touched);
}

/** @param {Copy} copy */
export function keep(copy) {
  remember(START + copy.id, { ...copy, touched: Date.now() });
}

/** @param {string} id @param {Partial<Copy>} changes */
export function amend(id, changes) {
  const copy = copyOf(id);
  if (copy) keep({ ...copy, ...changes });
}

/** @param {Copy} copy */
export const isAhead = (copy) => Boolean(copy.unsent) || waitingIn(copy.id).length > 0;

/** The server's entries, then the waiting ones. @param {Copy} copy @returns {Move[]} */
export const wholeLog = (copy) => [...copy.entries, ...waitingIn(copy.id)];

/** @param {string} id @param {Move[]} moves @param {"last" | "first"} place Among those already waiting. */
export function queue(id, moves, place = "last") {
  const waiting = waitingIn(id);
  const first = place === "last" ? (waiting.at(-1)?.order ?? 0) + 1 : (waiting[0]?.order ?? 0) - moves.length;
  // Only the server seats a phone.
  for (const [index, move] of moves.entries()) {
    if (move.body.kind !== "sit") update(id, { at: wallTime(), ...move, order: first + index });
  }
}

/** Deletes the copy, and any moves that are waiting. @param {string} id */
export function letGo(id) {
  for (const entry of waitingIn(id)) dequeue(id, entry.id);
  forget(START + id);
}

/** Deletes the copies of old games that the server has in full. */
export function prune() {
  for (const copy of allCopies().slice(KEPT)) if (!isAhead(copy)) letGo(copy.id);
}

/** Makes this phone's version a game of its own, so that neither version is lost. @param {Copy} copy */
export function splitOff(copy) {
  const id = newId();
  keep({ ...copy, id, entries: [], unsent: true, movedOn: false, refused: undefined });
  queue(id, wholeLog(copy));
  letGo(copy.id);
  return id;
}
