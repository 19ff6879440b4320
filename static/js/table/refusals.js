// Puts each entry that the server refused to a person.

import { words } from "../lib/words.js";
import { sameName } from "../pages/setup/regulars.js";
import { dequeue } from "./outbox/outbox.js";
import { followersOf, release } from "./outbox/refused.js";
import { sync } from "./outbox/sync.js";
import { ask, dialogIsOpen } from "./views.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./outbox/outbox.js").Waiting} Waiting
 */

/** @param {Table} table @param {Waiting[]} waiting */
export function askAboutRefusals(table, waiting) {
  if (dialogIsOpen()) return;
  const replaced = waiting.filter((entry) => replacedSince(table, entry, waiting));
  if (replaced.length) return discard(table, replaced);
  // Until all are judged, this phone's own later entries would pass for the other phone's.
  const [entry] = waiting;
  if (!entry || waiting.some((other) => !other.refused)) return;
  if (entry.player) askAboutNewcomer(table, entry, entry.player);
  else if (entry.refused?.clash) askWhichIsRight(table, entry);
  else askToRetry(table, [entry], table.describe(entry.body));
}

/** A value that this phone has itself corrected is no longer what it says. @param {Table} table @param {Waiting} entry @param {Waiting[]} waiting */
function replacedSince({ screen }, entry, waiting) {
  if (!entry.refused?.clash) return false;
  const undone = waiting.map((other) => other.body.of);
  const later = waiting.filter((other) => other.order > entry.order && !undone.includes(other.id));
  return later.some((other) => screen.cellOf(other.body) === screen.cellOf(entry.body));
}

/** @param {Table} table @param {Waiting[]} entries */
function discard(table, entries) {
  for (const { id } of entries) dequeue(table.game.id, id);
  table.draw();
}

/** @param {Table} table @param {Waiting} entry */
function askWhichIsRight(table, entry) {
  const { cell, mine, theirs, insist } = table.screen.clash(entry.body);
  if (mine === theirs) return discard(table, [entry]);
  const useMine = () => {
    table.record(insist);
    discard(table, [entry]);
  };
  ask(words("clash", { cell, mine, theirs }), [
    { label: words("use", { value: mine }), act: useMine },
    { label: words("use", { value: theirs }), act: () => discard(table, [entry]) },
  ]);
}

/** @param {Table} table @param {Waiting} entry @param {import("./outbox/outbox.js").Player} player */
function askAboutNewcomer(table, entry, player) {
  const { id, players } = table.game;
  const followers = followersOf(id, entry);
  const seat = players.findIndex((other) => other.id === player.id || sameName(other.name, player.name));
  if (seat < 0) {
    const what = words(followers.length ? "joins_with" : "did_join", { ...player, count: followers.length });
    return askToRetry(table, [entry, ...followers], what, players.length);
  }
  // Another phone has seated the same person.
  release(id, followers, seat);
  discard(table, [entry]);
  setTimeout(() => sync(id));
}

/** @param {Table} table @param {Waiting[]} entries @param {string} what @param {number} [seat] */
function askToRetry(table, entries, what, seat) {
  const retry = () => {
    release(table.game.id, entries, seat);
    sync(table.game.id);
  };
  ask(words("refused", { what, why: entries[0].refused?.message }), [
    { label: words("discard"), act: () => discard(table, entries) },
    { label: words("try_again"), act: retry },
  ]);
}
