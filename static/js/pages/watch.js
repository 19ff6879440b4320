// The watcher's view and the big screen. The server draws them, and this tells htmx when to ask again.

import { find } from "../lib/dom.js";
import { watchForRematch } from "../lib/latest.js";
import { follow } from "../lib/stream.js";
import { keepAwake } from "../table/awake.js";

const OTHER_CHANGES_MS = 30_000; // Another table's win, or a new name, sends no event here.
const NEXT_GAME_MS = 4_000; // Nor does a game that is set up afresh.
const SHUT_OUT = [403, 404];

const watch = find("#watch");
const board = () => find("#board").dataset;
const refresh = () => watch.dispatchEvent(new Event("refresh"));

let followed = { gameId: "", stop() {} };

function followBoard() {
  const { game = "", kind = "" } = board();
  if (game === followed.gameId) return;
  watch.className = kind;
  followed.stop();
  followed = { gameId: game, stop: follow(game, heard) };
}

/** A rematch only repeats the old game's number. @param {number | null} seq */
function heard(seq) {
  if (String(seq) !== board().seq || board().playing !== "true" || !find("#out-of-date").hidden) refresh();
}

watch.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, successful } = /** @type {CustomEvent} */ (event).detail;
  if (SHUT_OUT.includes(xhr.status)) location.reload(); // The page then says why.
  find("#out-of-date").hidden = Boolean(successful);
});
watch.addEventListener("htmx:afterSettle", followBoard);

followBoard();
watchForRematch(() => (board().playing === "true" ? undefined : board().game), refresh, NEXT_GAME_MS);
keepAwake(true); // Between games too, since a rematch may follow.
setInterval(() => document.hidden || refresh(), OTHER_CHANGES_MS);
