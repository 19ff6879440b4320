// Adds up a Trio log. The sides, and the sets of trios that win, come from the server as facts.

export class Tally {
  /** @param {import("../outbox/games.js").Game} game @param {import("../log.js").Log} log */
  constructor({ setup, facts }, log) {
    this.facts = facts;
    this.seats = [...Array(setup.seats).keys()];
    /** @type {number[][]} */
    this.sides = facts.deals[setup.seats].sides;
    /** Number to seat, in the order taken. @type {Map<number, number>} */
    this.taken = new Map();
    /** @type {number} */
    this.turn = setup.first;
    this.begun = false;
    /** Who has just taken a trio, until the turn moves on. @type {number | null} */
    this.justTook = null;
    for (const { body } of log.lines) this.enter(body);
    const winners = log.declared?.winners;
    this.win = winners
      ? { seats: [...new Set(winners.flatMap(this.sideOf, this))], reason: "", trios: [] }
      : this.winAmong(this.taken);
  }

  /** @param {import("../outbox/outbox.js").Body} body */
  enter({ kind, number, seat }) {
    if (kind !== "trio" && kind !== "turn") return;
    this.begun = true;
    if (kind === "turn") {
      this.turn = seat;
      this.justTook = null;
    } else if (seat === null || seat === undefined) {
      this.taken.delete(number);
      this.justTook = null;
    } else {
      // A correction moves the turn only if play has not gone on since.
      const latest = this.justTook !== null && [...this.taken.keys()].at(-1) === number;
      const movesTurn = latest || !this.taken.has(number);
      this.taken.set(number, seat);
      if (!movesTurn) return;
      this.turn = this.after(seat);
      this.justTook = seat;
    }
  }

  /** @param {number} seat */
  after(seat) {
    return (seat + 1) % this.seats.length;
  }

  /** @param {number} seat */
  sideOf(seat) {
    return this.sides.find((side) => side.includes(seat)) ?? [];
  }

  /** The trios of the seat's side. @param {number} seat */
  trios(seat, taken = this.taken) {
    const side = this.sideOf(seat);
    return [...taken].filter(([, holder]) => side.includes(holder)).map(([number]) => number);
  }

  /** @param {number[]} held @returns {{reason: string, trios: number[]} | undefined} */
  winWith(held) {
    for (const [reason, sets] of this.facts.wins) {
      const trios = sets.find((/** @type {number[]} */ set) => set.every((number) => held.includes(number)));
      if (trios) return { reason, trios };
    }
    return undefined;
  }

  /** @param {Map<number, number>} taken */
  winAmong(taken) {
    for (const seats of this.sides) {
      const win = this.winWith(this.trios(seats[0], taken));
      if (win) return { seats, ...win };
    }
    return undefined;
  }

  /** @returns {number[]} */
  stillOut() {
    return this.facts.numbers.filter((/** @type {number} */ number) => !this.taken.has(number));
  }

  /** The numbers that would now win for the seat. @param {number} seat */
  winningNumbers(seat) {
    const held = this.trios(seat);
    return this.stillOut().filter((number) => this.winWith([...held, number]));
  }

  /** @param {number} number @returns {number[]} */
  linksOf(number) {
    /** @type {number[][]} */
    const pairs = this.facts.links.filter((/** @type {number[]} */ pair) => pair.includes(number));
    return pairs.flat().filter((other) => other !== number);
  }

  /** Whether giving this trio to this seat would put a win before the last trio. @param {number} number @param {number} seat */
  endsTooSoon(number, seat) {
    return Boolean(this.winAmong(new Map([...new Map(this.taken).set(number, seat)].slice(0, -1))));
  }
}
