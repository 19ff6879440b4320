// Adds to History the finished games whose last entries have not yet reached the server.

import { find } from "../../lib/dom.js";
import { syncs } from "../../table/outbox/sync.js";
import { ownGames, rowOf, showIn } from "./games.js";

const query = new URLSearchParams(location.search);
const practice = find("input[name=practice]").getAttribute("value") === "1";
/** History opens on practice while the server knows of no real game, but this phone may. */
const showsReal = !practice || !query.has("practice");
const unfiltered = [...query].every(([name, value]) => name === "practice" || !value);
/** A game stays listed once it has arrived, since this page was made before that. @type {Set<string>} */
const listed = new Set();

function draw() {
  const served = find("#games");
  const games = ownGames().filter((game) => (game.practice ? practice : showsReal));
  for (const game of games) {
    if (game.waiting || (game.newer && (game.over || !rowOf(served, game)))) listed.add(game.id);
  }
  const own = games.filter(({ id }) => listed.has(id));
  for (const game of own) {
    const list = rowOf(served, game)?.parentElement;
    rowOf(served, game)?.remove();
    if (list && !list.children.length) {
      if (list.previousElementSibling?.matches("h2")) list.previousElementSibling.remove();
      list.remove();
    }
  }
  if (own.length) served.querySelector(".empty")?.remove();
  showIn(
    find("#finished-here"),
    own.filter(({ over }) => over),
  );
  showIn(
    find("#under-way-here"),
    own.filter(({ over }) => !over),
  );
}

if (unfiltered) {
  syncs.addEventListener("change", draw);
  draw();
}
