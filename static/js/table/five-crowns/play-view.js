// The play view: the wild, the dealer, whose turn it is, and the standings.

import { fill, find, paint, repeat, setText } from "../../lib/dom.js";
import { listed, words } from "../../lib/words.js";
import { on, setControls } from "../views.js";

export class PlayView {
  /** @param {import("./table.js").FiveCrowns} screen */
  constructor(screen) {
    this.screen = screen;
    this.table = screen.table;
    /** The `out` entry made while nobody was tapping turns, so that its player was a guess. */
    this.guessId = "";
    on("next-turn", () => this.moveTurn(screen.sheet.after(screen.sheet.turn(this.round), this.round)));
    on("went-out", () => this.goOut());
  }

  get round() {
    return this.screen.sheet.round ?? this.screen.sheet.lastRound;
  }

  /** Where nobody taps turns, a phone's owner is a better guess than whoever started. */
  get goingOut() {
    const { round, table } = this;
    const { sheet } = this.screen;
    const own = sheet.missing(round).find((seat) => seat === table.claim);
    return (sheet.turns[round] === undefined ? own : undefined) ?? sheet.turn(round);
  }

  get guessing() {
    const last = this.table.undoable;
    return last?.id === this.guessId && last.body.round === this.round;
  }

  /** @param {number} seat */
  moveTurn(seat) {
    this.table.enter({ kind: "turn", round: this.round, seat });
  }

  goOut() {
    const { round, table } = this;
    const { sheet } = this.screen;
    table.record({ kind: "out", round, seat: this.goingOut });
    if (sheet.turns[round] === undefined) this.guessId = table.undoable?.id ?? "";
    table.draw();
  }

  /** @param {number} seat */
  tap(seat) {
    const { round, table } = this;
    if (!this.guessing) return this.moveTurn(seat);
    const guessed = this.screen.sheet.wentOut(round);
    if (seat !== guessed && this.screen.sheet.hand(round, seat) === null) {
      table.record({ kind: "undo", of: this.guessId });
      table.record({ kind: "out", round, seat });
    }
    this.guessId = "";
    table.draw();
  }

  /** The big line, and the smaller one under it. */
  news() {
    const { round, table } = this;
    const { sheet } = this.screen;
    const names = (/** @type {number[]} */ seats) => listed(seats.map((seat) => table.name(seat)));
    const out = sheet.wentOut(round);
    if (out !== null) {
      const last = sheet.lastTurns(round);
      const rest = last.length ? words("last_turn", { names: names(last) }) : words("time_to_score");
      return [words("went_out", { name: table.name(out) }), rest];
    }
    const name = table.name(sheet.turn(round));
    const turn = words(sheet.turns[round] === undefined ? "starts" : "turn", { name });
    const missing = sheet.missing(round);
    if (missing.length < sheet.playing(round).length)
      return [turn, words("still_to_score", { names: names(missing) })];
    const hands = sheet
      .playing(round - 1)
      .map((seat) => `${table.name(seat)}\u00a0${sheet.hand(round - 1, seat)}`);
    return [turn, round > 1 ? words("read_back", { round: round - 1, hands: hands.join(", ") }) : ""];
  }

  draw() {
    const { round, table } = this;
    const { sheet } = this.screen;
    const { wild, cards } = sheet.rounds[round - 1];
    const [headline, detail] = this.news();
    const deal = words("deal", { cards });
    const dealer = words("deals", { name: table.name(sheet.dealer(round)) });
    const guess = this.guessing ? words("someone_else") : "";
    fill(find("#play"), { wild, deal, dealer, headline, detail, guess });
    setText(
      find("#spoken"),
      [detail, words("wild_is", { wild }), dealer, headline].filter(Boolean).join(". "),
    );
    const seats = sheet.playing(round);
    find("#players").classList.toggle("crowded", seats.length > 4);
    find("#players").classList.toggle("asking", this.guessing);
    repeat(find("#players"), "player", seats, (tile, seat) => this.drawPlayer(tile, seat));
    const allPlayed = sheet.wentOut(round) !== null && !sheet.lastTurns(round).length;
    setControls("next-turn", { disabled: allPlayed });
    setControls("went-out", { disabled: sheet.hand(round, this.goingOut) !== null });
  }

  /** @param {HTMLElement} tile @param {number} seat */
  drawPlayer(tile, seat) {
    const { round, table } = this;
    const { sheet } = this.screen;
    paint(tile, table.log.players[seat]);
    const hand = sheet.hand(round, seat);
    const begun = sheet.missing(round).length < sheet.playing(round).length;
    const place = sheet.place(seat);
    let mark = begun ? "+ ?" : seat === sheet.dealer(round) ? words("dealer") : "";
    if (hand !== null) mark = seat === sheet.wentOut(round) ? words("out") : `+${hand} ✓`;
    else if (sheet.lastTurns(round).includes(seat)) mark = words("last");
    fill(tile, { total: sheet.total(seat), place: place ? words(`place_${place}`) : "", mark });
    tile.classList.toggle("marked", Boolean(mark));
    tile.classList.toggle("leader", place === 1);
    tile.setAttribute("aria-current", String(seat === sheet.turn(round) && hand === null));
    tile.onclick = () => this.tap(seat);
  }
}
