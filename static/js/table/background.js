// The parts of a table that no first tap needs. They load soon after it opens, so they also work offline.

import { saveFile } from "../lib/share.js";
import { openEvening } from "./evening/evening.js";
import { waitingIn } from "./outbox/outbox.js";
import { followRematches, rematch } from "./rematch.js";
import { keepWayBack } from "./way-back.js";

/** @typedef {import("./table.js").Table} Table */

export { rematch };

/** Returns what to run after the frame of every draw. @param {Table} table */
export function start(table) {
  followRematches(table);
  const parts = [keepWayBack(table), openEvening(table)];
  return () => {
    for (const draw of parts) draw();
  };
}

/** For when the server's address has changed and this outbox can no longer reach it. @param {Table} table */
export function saveWaiting(table) {
  const { id, kind, at, setup, players, rematch_of, first_to, entries: stored } = table.game;
  const entries = [
    ...stored.map(({ id, body }) => ({
      id,
      body,
      player: body.kind === "join" ? players[body.seat] : undefined,
    })),
    ...waitingIn(id).map(({ id, body, at, claim, player }) => ({ id, body, at, claim, player })),
  ];
  const game = { id, kind, at, setup, rematch_of, first_to, players: players.slice(0, setup.seats) };
  const text = JSON.stringify({ format: "table-companion-waiting", version: 1, game, entries });
  saveFile(new File([text], `${kind}-${at.slice(0, 10)}.json`, { type: "application/json" }));
}
