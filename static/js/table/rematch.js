// The same people and rules again, at one table however many phones ask for it.

import { addressOf } from "./outbox/games.js";
import { patiently, startGame } from "./outbox/start.js";
import { ask } from "./outbox/sync.js";

/** @typedef {import("./table.js").Table} Table */

const LOOK_EVERY_MS = 4_000;

/** The address of a rematch that another phone has begun. @param {Table} table */
async function begunElsewhere({ game }) {
  const found = await patiently(ask(`/games/${game.id}/rematch`));
  return found?.answer.id ? addressOf({ kind: game.kind, id: found.answer.id }) : null;
}

/** The opening passes one seat to the left. @param {Table} table */
export async function rematch(table) {
  const begun = await begunElsewhere(table);
  if (begun) return location.replace(begun);
  const { kind, group, facts, setup } = table.game;
  const { seated = [], opener: last = 0 } = table.drawn ?? {};
  const opener = (seated.indexOf(last) + 1) % seated.length;
  const players = seated.map((seat) => table.log.players[seat]);
  startGame({
    kind,
    group,
    facts,
    players,
    setup: { ...setup, seats: players.length, [facts.opener]: opener },
  });
}

/** For the big screen, which nobody is there to tap. @param {Table} table */
export function followRematches(table) {
  setInterval(async () => {
    const begun = table.drawn?.over && !document.hidden && (await begunElsewhere(table));
    if (begun) location.replace(`${begun}/screen`);
  }, LOOK_EVERY_MS);
}
