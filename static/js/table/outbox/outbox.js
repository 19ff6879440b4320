// Entries that the server has not acknowledged. Each has its own key, so two tabs cannot overwrite each other.

import { forget, keysFrom, onlyInMemory, recall, remember } from "../../lib/storage.js";

/**
 * @typedef {{id: string | null, name: string, colour: number}} Player
 * @typedef {{kind: string} & Record<string, any>} Body
 * @typedef {{id: string, body: Body, at?: string, claim?: number | null, player?: Player}} Entry
 * @typedef {Entry & {order: number, refused?: {message: string, clash?: boolean}}} Waiting
 */

const START = "waiting:";

/** In the order made, with any that were refused and now wait for a person. @param {string} gameId @returns {Waiting[]} */
export function waitingIn(gameId) {
  const entries = keysFrom(`${START}${gameId}:`).map(recall).filter(Boolean);
  return entries.sort((first, second) => first.order - second.order);
}

export function gamesWithWaiting() {
  return new Set(keysFrom(START).map((key) => key.split(":")[1]));
}

/** @param {string} gameId @param {Entry} entry */
export function enqueue(gameId, entry) {
  update(gameId, { ...entry, order: (waitingIn(gameId).at(-1)?.order ?? 0) + 1 });
}

/** @param {string} gameId @param {Waiting} entry */
export function update(gameId, entry) {
  remember(`${START}${gameId}:${entry.id}`, entry);
}

/** @param {string} gameId @param {string} entryId */
export function dequeue(gameId, entryId) {
  forget(`${START}${gameId}:${entryId}`);
}

export function atRisk() {
  return onlyInMemory(START);
}
