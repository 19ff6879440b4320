// The entry view: one tap scores the selected player and selects the next.

import { fill, find, findAll, paint, repeat, setText, toast } from "../../lib/dom.js";
import { words } from "../../lib/words.js";
import { restAll } from "../double-tap-guard.js";
import { ask, dialogIsOpen, on } from "../views.js";
import { Keypad } from "./keypad.js";

export class EntryView {
  /** @param {import("./table.js").FiveCrowns} screen */
  constructor(screen) {
    this.screen = screen;
    this.table = screen.table;
    /**
     * `was` is the score when the cell was selected. If another phone changes it since, the server asks.
     * @type {{round: number, seat: number, was: number | null} | null}
     */
    this.cell = null;
    /** Only the one cell is wanted: a correction, or a claimed seat's own hand. */
    this.single = false;
    this.keypad = new Keypad((value) => this.offer(value));
    on("score-round", () => this.openRound());
    on("quick", (button) => this.offer(Number(button.textContent)));
    on("leave-entry", () => this.close());
    on("more", () => this.showKeypad(!this.keypad.open));
    on("count", () => this.countHand());
    find("#entry [data-do=undo]").addEventListener("click", () => this.selectUndone(), true);
    document.addEventListener("keydown", (event) => this.type(event));
  }

  get view() {
    return this.cell && (this.keypad.open ? "keypad" : "entry");
  }

  openRound() {
    const { sheet } = this.screen;
    const round = sheet.round ?? sheet.lastRound;
    const missing = sheet.missing(round);
    const own = missing.find((seat) => seat === this.table.claim);
    this.open(round, own ?? missing[0], own !== undefined);
  }

  /** @param {number} round @param {number} seat @param {boolean} single */
  open(round, seat, single) {
    this.cell = { round, seat, was: this.screen.sheet.hand(round, seat) };
    this.single = single;
    this.showKeypad(false);
  }

  close() {
    this.cell = null;
    this.showKeypad(false);
  }

  /** @param {boolean} open */
  showKeypad(open) {
    this.keypad.reset(open);
    this.table.draw();
  }

  /** Runs before the undo itself, and goes back to the cell that it will reopen. */
  selectUndone() {
    const body = this.table.undoable?.body;
    if (!body || !["score", "out"].includes(body.kind)) return;
    this.cell = { round: body.round, seat: body.seat, was: body.was ?? null };
  }

  /** A real keyboard types straight into the keypad. @param {KeyboardEvent} event */
  type(event) {
    if (!this.cell || dialogIsOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return this.close();
    if (!/^(\d|\+|Backspace|Enter)$/.test(event.key)) return;
    if (/^\d$/.test(event.key) && !this.keypad.open) this.showKeypad(true);
    const onAnotherButton = document.activeElement?.matches("button:not(#keypad-save), a");
    if (!this.keypad.open || (event.key === "Enter" && onAnotherButton)) return;
    find("#keypad-save").focus();
    event.preventDefault();
    this.keypad.press(event.key);
  }

  /** Refuses what cannot be, and questions what is unlikely. @param {number} value */
  offer(value) {
    if (!this.cell) return;
    const { sheet } = this.screen;
    const { round, seat } = this.cell;
    const { cards, most } = sheet.rounds[round - 1];
    const { doubtful } = this.table.game.facts;
    if (value > most) return this.keypad.refuse(words("too_high", { value, cards, most }));
    const others = sheet.playing(round).filter((other) => other !== seat);
    const nobodyOut = value > 0 && others.every((other) => sheet.hand(round, other));
    const doubts = [
      doubtful.includes(value) && words("doubtful", { value }),
      nobodyOut && words("nobody_out"),
    ];
    if (!doubts.some(Boolean)) return this.save(value);
    ask(doubts.filter(Boolean).join(" "), [
      { label: words("change") },
      { label: words("keep"), act: () => this.save(value), primary: true },
    ]);
  }

  /** @param {number} value */
  save(value) {
    if (!this.cell) return;
    const { round, seat, was } = this.cell;
    if (value !== this.screen.sheet.hand(round, seat))
      this.table.record({ kind: "score", round, seat, value, was });
    const { sheet } = this.screen;
    const next = sheet.clockwiseFrom(seat, round).find((other) => sheet.hand(round, other) === null);
    if (this.single || next === undefined) this.close();
    else this.open(round, next, false);
  }

  async countHand() {
    if (!this.cell) return;
    const { joker, wild, faces } = this.table.game.setup;
    const { cards } = this.screen.sheet.rounds[this.cell.round - 1];
    const hand = { wild: cards, values: { joker, wild, faces }, name: this.table.name(this.cell.seat) };
    try {
      const { countHand } = await import("../hand/dialog.js");
      const score = await countHand(hand);
      restAll();
      if (score !== null) this.offer(score);
    } catch {
      toast(words("unreachable"));
    }
  }

  draw() {
    if (!this.cell) return;
    const { table, cell } = this;
    const { sheet } = this.screen;
    const { round } = cell;
    const { wild } = sheet.rounds[round - 1];
    const { doubtful } = table.game.facts;
    const name = table.name(cell.seat);
    paint(find("#entry-head h2"), table.log.players[cell.seat]);
    fill(find("#entry-head"), { wild, prompt: words("score_for", { name }) });
    setText(find("#spoken"), words("score_for", { name }));
    repeat(find("#cells"), "cell", sheet.playing(round), (tile, seat) => {
      const hand = sheet.hand(round, seat);
      paint(tile, table.log.players[seat]);
      fill(tile, { hand: hand ?? "" });
      tile.setAttribute("aria-label", `${table.fullName(seat)}: ${hand ?? words("no_score")}`);
      tile.setAttribute("aria-pressed", String(seat === cell.seat));
      tile.onclick = () => this.open(round, seat, this.single && this.screen.sheetOpen);
    });
    for (const key of findAll("[data-do=quick]")) {
      key.classList.toggle("doubtful", doubtful.includes(Number(key.textContent)));
    }
    find("[data-do=more]").setAttribute("aria-expanded", String(this.keypad.open));
  }
}
