// A game's log as this phone knows it: the server's entries, then its own waiting ones.

import { waitingIn } from "./outbox/outbox.js";

/**
 * @typedef {import("./outbox/outbox.js").Body} Body
 * @typedef {import("./outbox/outbox.js").Player} Player
 * @typedef {{id: string, body: Body, mine: boolean, player?: Player}} Line
 * @typedef {object} Log
 * @property {Line[]} lines Those in force: no undos, and nothing that was undone.
 * @property {Player[]} players By seat.
 * @property {boolean} abandoned
 * @property {Body} [declared] A result that was written down instead of played out.
 */

/** @param {import("./outbox/games.js").Game} game @returns {Log} */
export function readLog(game, waiting = waitingIn(game.id)) {
  /** @type {Map<string, Line>} */
  const kept = new Map();
  const stored = game.entries.map(({ id, body, by }) => ({ id, body, mine: by === game.me }));
  const unsent = waiting.filter((entry) => !entry.refused).map((entry) => ({ ...entry, mine: true }));
  for (const line of [...stored, ...unsent]) {
    if (line.body.kind === "undo") kept.delete(line.body.of);
    else kept.set(line.id, line);
  }
  /** @type {Log} */
  const log = { lines: [...kept.values()], players: [...game.players], abandoned: false };
  for (const { body, player } of log.lines) {
    if (player) log.players[body.seat] = player;
    if (["abandon", "resume", "result"].includes(body.kind)) log.abandoned = body.kind === "abandon";
    if (body.kind === "result") log.declared = body;
  }
  return log;
}

/** Lowest first, with ties shared. @param {number} key @param {number[]} keys */
export function placeOf(key, keys) {
  return 1 + keys.filter((other) => other < key).length;
}
