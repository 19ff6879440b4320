// The same people and rules again, at one table however many phones ask for it, with or without the server.

import { find, toast } from "../lib/dom.js";
import { watchForRematch } from "../lib/latest.js";
import { recall } from "../lib/storage.js";
import { EVENING_ENDS_AFTER_MS } from "./evening/tally.js";
import { addressOf, adopt, keptGame, keptGames, letGo, movedTo } from "./outbox/games.js";
import { waitingIn } from "./outbox/outbox.js";
import { newId } from "./outbox/stamps.js";
import { keepNewGame, patiently } from "./outbox/start.js";
import { ask, sync, syncs, troubleWith, turnedAway } from "./outbox/sync.js";
import { dialogIsOpen } from "./views.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./outbox/games.js").Game} Game
 */

const MISSED_REMATCH_MS = 4_000; // The stream tells of a rematch at once, but only while it is open.

let starting = false;

/** @param {Table} table */
export async function rematch(table) {
  if (starting) return;
  starting = true;
  try {
    const last = lastOnThisPhone(table.game);
    const isOffline = troubleWith(table.game.id)?.status === 0;
    const begun = await begunAlready(table.game, last, isOffline);
    if (!begun || !(await goTo(table, begun))) await begin(table, last, isOffline);
  } finally {
    starting = false;
    find("#rematch-begun").hidden = true;
  }
}

/** @param {Table} table */
export function followRematches(table) {
  find("#rematch-for-members").hidden = table.game.member;
  if (table.game.member) announceRematches(table);
  else goAlong(table);
}

/** A guest cannot start a rematch, so their phone goes along with the table. @param {Table} table */
function goAlong(table) {
  const isIdle = () => table.drawn?.view === "finish" && !dialogIsOpen() && !waitingIn(table.game.id).length;
  const look = watchForRematch(
    () => (isIdle() ? table.game.id : undefined),
    (gameId) => goTo(table, gameId),
    MISSED_REMATCH_MS,
  );
  syncs.addEventListener("rematch", look);
}

/** A member may be correcting or sharing the last game, so they are told and not moved. @param {Table} table */
function announceRematches(table) {
  async function look() {
    const { id, unsent } = table.game;
    const notice = find("#rematch-begun");
    if (!table.drawn?.over) notice.hidden = true;
    if (!table.drawn?.over || unsent || starting || document.hidden) return;
    const { status, answer } = await ask(`/games/${id}/rematch`);
    if (status === 200 && !starting && id === table.game.id) notice.hidden = !answer.id;
  }

  const keepLooking = () => look().then(() => setTimeout(keepLooking, MISSED_REMATCH_MS));
  keepLooking();
  syncs.addEventListener("rematch", look);
}

/** The end of the chain of rematches, as far as this phone knows it. @param {Game} game @returns {Game} */
function lastOnThisPhone(game, others = keptGames()) {
  const next = others.find((other) => other.rematch_of === game.id);
  const rest = others.filter((other) => other !== next);
  return next ? lastOnThisPhone(next, rest) : game;
}

/** @param {Game} game @param {Game} last @param {boolean} isOffline @returns {Promise<string | null>} */
async function begunAlready(game, last, isOffline) {
  const found = isOffline || last.unsent ? undefined : await patiently(ask(`/games/${game.id}/rematch`));
  if (found?.status === 200) return found.answer.id;
  const isRecent = Date.now() - (last.touched ?? 0) < EVENING_ENDS_AFTER_MS;
  return last.id !== game.id && isRecent && !recall(`summary:${last.id}`)?.over ? last.id : null;
}

/** False if the game cannot be had. @param {Table} table @param {string} gameId */
async function goTo(table, gameId) {
  const served = keptGame(gameId) ? undefined : await ask(`/games/${gameId}/snapshot`);
  if (served?.answer.id) adopt(served.answer);
  const game = keptGame(gameId);
  if (game?.kind === table.game.kind && game.scorer) table.moveTo(gameId);
  else if (game) location.replace(addressOf(game));
  return Boolean(game);
}

/** @param {Table} table @param {Game} last @param {boolean} isOffline */
async function begin(table, last, isOffline) {
  const { kind, group, facts, setup, first_to } = table.game;
  const { seated = [], nextOpener = 0 } = table.drawn ?? {};
  const id = newId();
  keepNewGame(id, {
    kind,
    group,
    facts,
    first_to,
    rematch_of: last.id,
    players: seated.map((seat) => table.log.players[seat]),
    setup: { ...setup, seats: seated.length, [facts.opener]: seated.indexOf(nextOpener) },
  });
  if (!isOffline) await patiently(sync(id));
  if (!turnedAway(id)) return table.moveTo(movedTo(id) ?? id);
  letGo(id);
  toast(troubleWith(id)?.message ?? "");
}
