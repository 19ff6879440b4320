// The players' tiles in the play view: each one's total, place, gap to the leader and last hand.

import { fill, find, paint, repeat } from "../../lib/dom.js";
import { words } from "../../lib/words.js";

// The most players that fit in one column, and in two.
const MOST_ROOMY = 4;
const MOST_CROWDED = 8;
const IN_THREE_ROWS = [2, 3, 5, 6]; // These leave room for larger tiles.

/**
 * A tap on a tile answers the question if there is one, and otherwise moves the turn there.
 * @param {import("./play-view.js").PlayView} view @param {number} round @param {import("./play-view.js").Question | null} asked
 */
export function drawStandings(view, round, asked) {
  const { table, screen } = view;
  const { sheet } = screen;
  const seats = sheet.playing(round);
  const places = sheet.places();
  const totals = screen.totals();
  const settled = sheet.totals(sheet.finishedRounds);
  const ranked = seats.filter((seat) => places[seat]).sort((one, other) => settled[one] - settled[other]);
  const turn = sheet.turn(round);

  /** Left out where a hand of an unfinished round would make it disagree with the totals. @param {number} seat */
  function gapOf(seat) {
    const rival = ranked[seat === ranked[0] ? 1 : 0];
    if (!places[seat] || [seat, rival].some((one) => totals[one] !== settled[one])) return "";
    const gap = settled[seat] - settled[rival];
    return words(gap > 0 ? "behind" : gap < 0 ? "ahead" : "level", { points: Math.abs(gap) });
  }

  find("#play").dataset.size =
    seats.length > MOST_CROWDED ? "packed" : seats.length > MOST_ROOMY ? "crowded" : "roomy";
  find("#play").classList.toggle("tall-tiles", IN_THREE_ROWS.includes(seats.length));
  find("#players").classList.toggle("asking", Boolean(asked));
  repeat(find("#players"), "player", seats, (tile, seat) => {
    const place = places[seat];
    paint(tile, table.log.players[seat]);
    fill(tile, {
      total: totals[seat],
      place: place ? words(`place_${place}`) : "",
      gap: gapOf(seat),
      mark: markOf(sheet, round, seat),
    });
    tile.classList.toggle("leader", place === 1);
    tile.toggleAttribute("disabled", Boolean(asked) && !asked?.seats.includes(seat));
    tile.setAttribute("aria-current", String(!asked && seat === turn && sheet.hand(round, seat) === null));
    tile.onclick = () => (asked ? asked.choose(seat) : view.moveTurn(seat));
  });
}

/** The seat's hand in this round once scoring has begun, and until then its last one. @param {import("./sheet.js").Sheet} sheet @param {number} round @param {number} seat */
function markOf(sheet, round, seat) {
  const scoring = sheet.begun(round);
  const shown = scoring ? round : round - 1;
  const hand = sheet.hand(shown, seat);
  if (hand !== null)
    return scoring && seat === sheet.wentOut(round) ? words("out") : `+${hand}${scoring ? " ✓" : ""}`;
  if (sheet.playing(round).length <= MOST_CROWDED && sheet.lastTurns(round).includes(seat))
    return words("last");
  return sheet.seats[seat].present[shown] ? "+ ?" : "";
}
