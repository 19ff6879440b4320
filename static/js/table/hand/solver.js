// A hand's lowest penalty, the melds that prove it, and the best discard.
// This repeats companion/rules/five_crowns/solver.py, and a test holds the two to the same answers.

import { cheapestSteps, LONGEST_MELD, SHORTEST_MELD } from "./search.js";

/**
 * @typedef {{joker: number, wild: number, faces: number[]}} Values What an unmelded card costs.
 * @typedef {{score: number, melds: string[][], left: string[], discard: string | null}} Solution
 * @typedef {{cards: string[], needs: number}} Group Natural cards, and how many wilds they take.
 */

const JOKER = "JK";
const FACES = ["J", "Q", "K"];
const JACK = 11;
const KING = 13;
const MOST_CARDS = 14;

/** @param {number} rank */
export const rankName = (rank) => FACES[rank - JACK] ?? String(rank);

/** @param {string} name */
export const rankNamed = (name) => (FACES.includes(name) ? JACK + FACES.indexOf(name) : Number(name));

/** A joker sorts last. @param {string} card */
const rankOf = (card) => (card === JOKER ? KING + 1 : rankNamed(card.slice(0, -1)));

/** @param {string} card @param {number} wild */
export const isWild = (card, wild) => card === JOKER || rankOf(card) === wild;

/** @param {string} card @param {number} wild @param {Values} values */
export function penaltyOf(card, wild, values) {
  if (isWild(card, wild)) return card === JOKER ? values.joker : values.wild;
  return values.faces[rankOf(card) - JACK] ?? rankOf(card);
}

/**
 * The best way to lay down 1 to 14 cards. With `discard`, one of them is thrown away first.
 * @param {string[]} cards @param {number} wild @param {Values} values @param {boolean} discard
 * @returns {Solution}
 */
export function solve(cards, wild, values, discard) {
  const hand = [...cards].sort().sort((first, second) => rankOf(first) - rankOf(second));
  const naturals = hand.filter((card) => !isWild(card, wild));
  const wilds = hand.filter((card) => isWild(card, wild));
  /** @param {string} card */
  const penalty = (card) => penaltyOf(card, wild, values);
  /** @param {string[]} left */
  const total = (left) => left.reduce((sum, card) => sum + penalty(card), 0);

  // Of two ways that score the same, the one with fewer cards left over is the cheaper.
  const priced = naturals.map((card) => ({
    rank: rankOf(card),
    suit: card.slice(-1),
    cost: penalty(card) * MOST_CARDS + 1,
  }));
  /** @type {Record<string, Group[]>} */
  const uses = { meld: [], left: [], discard: [] };
  for (const { use, cards: places, needs } of cheapestSteps(priced, wilds.length, discard)) {
    uses[use].push({ cards: naturals.filter((_, place) => (places >> place) & 1), needs });
  }
  const thrown = discard ? (uses.discard[0]?.cards[0] ?? wilds.pop() ?? null) : null;
  if (uses.meld.length || wilds.length >= SHORTEST_MELD) {
    const left = uses.left.flatMap((group) => group.cards);
    return { score: total(left), melds: layOut(uses.meld, wilds), left, discard: thrown };
  }

  // With no meld to join, the wilds count too, and one of them may be the best discard.
  if (!discard) return { score: total(hand), melds: [], left: hand, discard: null };
  /** @param {string} card */
  const weight = (card) => 2 * penalty(card) + Number(!isWild(card, wild));
  const dearest = hand.reduce((most, card) => (weight(card) > weight(most) ? card : most));
  hand.splice(hand.indexOf(dearest), 1);
  return { score: total(hand), melds: [], left: hand, discard: dearest };
}

/** Spare wilds make melds of their own, or join the shortest. @param {Group[]} groups @param {string[]} wilds */
function layOut(groups, wilds) {
  let spare = groups.reduce((left, { needs }) => left - needs, wilds.length);
  for (; spare >= SHORTEST_MELD; spare -= SHORTEST_MELD) groups.push({ cards: [], needs: SHORTEST_MELD });
  /** @param {Group} group */
  const size = ({ cards, needs }) => cards.length + needs;
  groups.reduce((shortest, group) => (size(group) < size(shortest) ? group : shortest)).needs += spare;
  return groups.flatMap(({ cards, needs }) => {
    const own = wilds.splice(0, needs);
    if (cards.some((card) => rankOf(card) !== rankOf(cards[0]))) return [asRun(cards, own)];
    const book = [...cards, ...own];
    return book.length > LONGEST_MELD ? [book.slice(0, SHORTEST_MELD), book.slice(SHORTEST_MELD)] : [book];
  });
}

/** Wilds fill the gaps, then go on top, and underneath only where the run would pass the K. @param {string[]} cards @param {string[]} wilds */
function asRun(cards, wilds) {
  const length = cards.length + wilds.length;
  const low = Math.min(rankOf(cards[0]), KING + 1 - length);
  /** @param {number} rank */
  const cardAt = (rank) => cards.find((card) => rankOf(card) === rank) ?? String(wilds.pop());
  return Array.from({ length }, (_, step) => cardAt(low + step));
}
