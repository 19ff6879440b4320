// Adds up a Five Crowns log. The rounds and their limits come from the server as facts.

import { placeOf } from "../log.js";

/** @typedef {{cards: number, wild: string, most: number}} RoundFacts */

export class Sheet {
  /** @param {import("../outbox/games.js").Game} game @param {import("../log.js").Log} log */
  constructor({ setup, facts }, log) {
    /** @type {RoundFacts[]} */
    this.rounds = facts.rounds;
    this.lastRound = this.rounds.length;
    /** Clockwise. */
    this.order = [...Array(setup.seats).keys()];
    this.seats = this.order.map(() => this.newSeat(true));
    /** By round. @type {Record<number, number>} */
    this.dealers = { 1: setup.dealer };
    /** @type {Record<number, number>} */
    this.turns = {};
    /** @type {Record<number, number>} */
    this.outs = {};
    this.declared = log.declared;
    for (const { body } of log.lines) this.enter(body);
    this.gap = this.numbers().find((round) => this.missing(round).length);
    /** The round being played, or null once the game is over. */
    this.round = this.declared ? null : (this.gap ?? null);
  }

  /** Both lists are by round, which counts from 1. @param {boolean} present */
  newSeat(present) {
    const size = this.rounds.length + 1;
    /** @type {{start: number, present: boolean[], hands: (number | null)[]}} */
    const seat = { start: 0, present: Array(size).fill(present), hands: Array(size).fill(null) };
    return seat;
  }

  /** @param {import("../outbox/outbox.js").Body} body */
  enter({ kind, round, seat, value, after, start }) {
    if (kind === "end") this.lastRound = round;
    if (kind === "join" && seat === this.seats.length) {
      this.seats.push(this.newSeat(false));
      this.order.splice(this.order.indexOf(after ?? this.order.at(-1)) + 1, 0, seat);
    }
    const player = this.seats[seat];
    if (!player) return;
    if (kind === "join" || kind === "leave") player.present.fill(kind === "join", round);
    if (kind === "join") player.start += start ?? 0;
    if (kind === "score") player.hands[round] = value;
    if (kind === "dealer") this.dealers[round] = seat;
    if (kind === "turn") this.turns[round] = seat;
    if (kind === "out") {
      player.hands[round] = 0;
      if (this.wentOut(round) === null) this.outs[round] = seat;
      this.turns[round] = this.after(seat, round);
    }
  }

  numbers() {
    return Array.from({ length: this.lastRound }, (_, index) => index + 1);
  }

  /** @param {number} round @param {number} seat */
  hand(round, seat) {
    return this.seats[seat]?.hands[round] ?? null;
  }

  /** @param {number} round */
  playing(round) {
    return this.order.filter((seat) => this.seats[seat].present[round]);
  }

  /** Whether a score in this cell would be part of the total. @param {number} round @param {number} seat */
  counts(round, seat) {
    return round <= this.lastRound && Boolean(this.seats[seat]?.present[round]) && !this.declared?.totals;
  }

  /** @param {number} round */
  missing(round) {
    return this.playing(round).filter((seat) => this.hand(round, seat) === null);
  }

  /** Everyone in the round, starting on the left of `seat`. @param {number} seat @param {number} round */
  clockwiseFrom(seat, round) {
    const next = this.order.indexOf(seat) + 1;
    return [...this.order.slice(next), ...this.order.slice(0, next)].filter(
      (other) => this.seats[other].present[round],
    );
  }

  /** @param {number} seat @param {number} round */
  after(seat, round) {
    return this.clockwiseFrom(seat, round)[0] ?? seat;
  }

  /** The seat itself, or the next one if it is empty. @param {number} seat @param {number} round */
  filled(seat, round) {
    return this.seats[seat].present[round] ? seat : this.after(seat, round);
  }

  /** @param {number} round @returns {number} */
  dealer(round) {
    const named = this.dealers[round];
    return named === undefined ? this.after(this.dealer(round - 1), round) : this.filled(named, round);
  }

  /** @param {number} round */
  turn(round) {
    return this.filled(this.turns[round] ?? this.after(this.dealer(round), round), round);
  }

  /** Who went out first, unless their score has been corrected since. @param {number} round */
  wentOut(round) {
    const seat = this.outs[round];
    return seat !== undefined && this.hand(round, seat) === 0 ? seat : null;
  }

  /** Those who still have a last turn, in order. @param {number} round */
  lastTurns(round) {
    const out = this.wentOut(round);
    if (out === null) return [];
    const others = this.clockwiseFrom(out, round);
    return others.slice(others.indexOf(this.turn(round))).filter((seat) => this.hand(round, seat) === null);
  }

  /** @param {number} seat */
  running(seat, upTo = this.lastRound) {
    const { start, hands } = this.seats[seat];
    return hands.slice(0, upTo + 1).reduce((/** @type {number} */ sum, hand) => sum + (hand ?? 0), start);
  }

  /** What a break that ends at `round` costs: the worst hand of each round missed. @param {number} seat @param {number} round @returns {number} */
  missedBefore(seat, round) {
    if (round === 1 || this.seats[seat].present[round - 1]) return 0;
    const worst = Math.max(...this.order.map((other) => this.hand(round - 1, other) ?? 0));
    return worst + this.missedBefore(seat, round - 1);
  }

  /** @param {number} seat @returns {number | null} */
  total(seat) {
    if (this.declared?.totals) return this.declared.totals[seat];
    return this.declared && this.gap ? null : this.running(seat);
  }

  /** Places go by finished rounds only, so that an empty cell never counts as 0. @param {number} seat */
  place(seat) {
    const ranked = this.declared ? this.order : this.playing(this.round ?? this.lastRound);
    if (!ranked.includes(seat) || this.round === 1) return null;
    const key = (/** @type {number} */ other) => {
      if (this.declared?.winners?.includes(other)) return -1;
      return this.round ? this.running(other, this.round - 1) : (this.total(other) ?? Infinity);
    };
    return placeOf(key(seat), ranked.map(key));
  }
}
