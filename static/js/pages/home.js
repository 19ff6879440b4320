// Keeps Home’s list of games true: with what this phone knows beyond the page, and after a sleep.

import { fill, find } from "../lib/dom.js";
import { recall } from "../lib/storage.js";
import { words } from "../lib/words.js";
import { addressOf, keptGames, letGo } from "../table/outbox/games.js";
import { waitingIn } from "../table/outbox/outbox.js";
import { syncs, troubleWith, turnedAway } from "../table/outbox/sync.js";

const keptAt = Number(document.documentElement.dataset.kept);
const stale = keptAt > 0;
const list = find("#games");

/** @param {import("../table/outbox/games.js").Game} game */
function newRow(game) {
  const template = /** @type {HTMLTemplateElement} */ (find(`#row-${game.kind}`));
  const row = /** @type {HTMLElement} */ (find("li", template.content).cloneNode(true));
  row.dataset.game = game.id;
  find("a", row).setAttribute("href", addressOf(game));
  fill(row, { names: game.players.map(({ name }) => name).join(", ") });
  list.prepend(row);
  return row;
}

/** @param {Element} row @param {import("../table/outbox/games.js").Game} game @param {number} count */
function drawWaiting(row, { id, unsent }, count) {
  const waiting = count ? words("waiting", { count }) : unsent ? words("unsent") : "";
  const stuck = Boolean(waiting) && turnedAway(id);
  fill(row, { waiting: stuck ? `${waiting} ${troubleWith(id)?.message}` : waiting });
  const button = find("button", row);
  button.hidden = !stuck;
  button.onclick = () => {
    if (!confirm(words("lost_for_good"))) return;
    letGo(id);
    location.reload();
  };
}

function draw() {
  for (const game of keptGames().reverse()) {
    const count = waitingIn(game.id).length;
    const { summary = "", over = false } = recall(`summary:${game.id}`) ?? {};
    const ahead = count > 0 || game.unsent;
    // Otherwise the page knows better: other phones may have played on since this one looked.
    const newer = stale && (game.touched ?? 0) > keptAt;
    let row = list.querySelector(`[data-game="${game.id}"]`);
    if (ahead || (newer && !over)) {
      row ??= newRow(game);
      if (summary) fill(row, { summary });
    } else if (newer) {
      row?.remove();
    }
    if (row) drawWaiting(row, game, count);
  }
  find("#under-way").hidden = !list.children.length;
}

/** @param {Document} page */
function gamesIn(page) {
  return ["#games", "#last-game"].map((part) => page.querySelector(part)?.textContent).join();
}

/** A phone that wakes at Home should find the game that another has begun since. */
async function catchUp() {
  if (document.hidden) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (stale || gamesIn(fresh) !== served) location.reload();
}

const served = gamesIn(document);
document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
syncs.addEventListener("change", draw);
draw();
