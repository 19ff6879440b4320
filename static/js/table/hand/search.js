// The exact search behind the solver, as in companion/rules/five_crowns/search.py.
// A set of natural cards is the bits of an integer. Wilds are only counted, since they are all alike.

export const SHORTEST_MELD = 3;
export const LONGEST_MELD = 5; // Six or more split in two, so a longer meld never lowers a score.

/**
 * @typedef {{rank: number, suit: string, cost: number}} Natural `cost`, above 0, is its cost if left over.
 * @typedef {{cards: number, needs: number}} Meld A set of natural cards, and how many wilds they need.
 * @typedef {Meld & {use: "meld" | "left" | "discard"}} Step
 */

/** @param {number} cards */
const lowestPlace = (cards) => 31 - Math.clz32(cards & -cards);

/** Every meld whose lowest natural card is at `first`, big ones first. @param {Natural[]} naturals @param {number} first */
function meldsFrom(naturals, first) {
  const low = naturals[first];
  const books = [{ cards: 1 << first, size: 1, top: low.rank }];
  const runs = [...books];
  const melds = [{ cards: 1 << first, needs: 2 }];
  for (let place = first + 1; naturals[place]?.rank < low.rank + LONGEST_MELD; place++) {
    const { rank, suit } = naturals[place];
    const isBook = rank === low.rank;
    const begun = isBook ? books : suit === low.suit ? runs : [];
    for (const { cards, size, top } of [...begun]) {
      if (isBook ? size === LONGEST_MELD : top === rank) continue;
      const length = Math.max(SHORTEST_MELD, isBook ? size + 1 : rank - low.rank + 1);
      begun.push({ cards: cards | (1 << place), size: size + 1, top: rank });
      melds.push({ cards: cards | (1 << place), needs: length - size - 1 });
    }
  }
  return melds.reverse();
}

/**
 * The cheapest way to use up the cards. The lowest card of a set is melded, left over or discarded.
 * @param {Natural[]} naturals In rank order.
 * @param {number} wildCount
 * @param {boolean} discard Whether one of the natural cards is thrown away.
 * @returns {Step[]}
 */
export function cheapestSteps(naturals, wildCount, discard) {
  const melds = naturals.map((_, first) => meldsFrom(naturals, first));
  let hasTwinAbove = 0;
  for (const [place, { rank, suit }] of naturals.entries()) {
    if (naturals[place + 1]?.rank === rank && naturals[place + 1].suit === suit) hasTwinAbove |= 1 << place;
  }
  /** @typedef {{cost: number, step?: Step, rest?: Way}} Way */
  /** @type {Map<number, Way>} */
  const known = new Map();

  /** @param {number} cards @param {number} wilds @param {number} discards @returns {Way} */
  function cheapest(cards, wilds, discards) {
    if (!cards) return { cost: discards ? Infinity : 0 };
    const key = (cards << 5) | (wilds << 1) | discards;
    const found = known.get(key);
    if (found) return found;
    /** @type {Way} */
    let best = { cost: Infinity };
    /** @param {Step["use"]} use @param {number} taken @param {number} needs @param {number} price */
    const consider = (use, taken, needs, price) => {
      if (price >= best.cost) return;
      const rest = cheapest(cards ^ taken, wilds - needs, use === "discard" ? 0 : discards);
      const cost = price + rest.cost;
      if (cost < best.cost) best = { cost, step: { use, cards: taken, needs }, rest };
    };
    const first = lowestPlace(cards);
    // Twins are alike, so a meld need not take the lower one while it leaves the upper. Every meld has `first`.
    const lowerTwins = hasTwinAbove & (cards >> 1) & ~(1 << first);
    for (const { cards: taken, needs } of melds[first]) {
      const fits = needs <= wilds && (taken & cards) === taken;
      if (fits && !(taken & lowerTwins & ~(taken >> 1))) consider("meld", taken, needs, 0);
    }
    consider("left", 1 << first, 0, naturals[first].cost);
    if (discards) consider("discard", 1 << first, 0, 0);
    known.set(key, best);
    return best;
  }

  const steps = [];
  /** @type {Way | undefined} */
  let way = cheapest((1 << naturals.length) - 1, wildCount, Number(discard));
  for (; way?.step; way = way.rest) steps.push(way.step);
  return steps;
}
