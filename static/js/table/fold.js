// Any game that this phone keeps, whatever its kind. A table's own page needs only its own sheet.

import { Sheet } from "./five-crowns/sheet.js";
import { foldLog } from "./log.js";
import { waitingIn } from "./outbox/outbox.js";
import { TrioSheet } from "./trio/sheet.js";

/** @type {Record<string, new (game: import("./outbox/games.js").Game) => Sheet | TrioSheet>} */
const SHEETS = { "five-crowns": Sheet, trio: TrioSheet };

/** @param {import("./outbox/games.js").Game} game */
export function foldGame(game) {
  return foldLog(SHEETS[game.kind], game, waitingIn(game.id));
}
