// A Five Crowns table: which of its views is on show, and what its entries mean in words.

import { find, setText } from "../../lib/dom.js";
import { words } from "../../lib/words.js";
import { drawFinish } from "../finish.js";
import { openTable } from "../table.js";
import { on } from "../views.js";
import { EntryView } from "./entry-view.js";
import { PlayView } from "./play-view.js";
import { Seating } from "./seating.js";
import { Sheet } from "./sheet.js";
import { drawSheet } from "./sheet-view.js";

/** @typedef {import("../outbox/outbox.js").Body} Body */

export class FiveCrowns {
  /** @param {import("../table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.sheetOpen = false;
    /** @type {{log: object, sheet: Sheet} | undefined} */
    this.folded = undefined;
    this.play = new PlayView(this);
    this.entry = new EntryView(this);
    this.seating = new Seating(this);
    on("sheet", () => {
      this.sheetOpen = this.entry.cell ? true : !this.sheetOpen;
      this.entry.close();
    });
  }

  get sheet() {
    const { game, log } = this.table;
    if (this.folded?.log !== log) this.folded = { log, sheet: new Sheet(game, log) };
    return this.folded.sheet;
  }

  draw() {
    const { table, sheet, entry } = this;
    if (entry.cell && !sheet.counts(entry.cell.round, entry.cell.seat)) entry.cell = null;
    const over = sheet.round === null || table.log.abandoned;
    const sheetInView = this.sheetOpen && !entry.cell;
    const view = entry.view ?? (sheetInView ? "sheet" : over ? "finish" : "play");
    if (view === "play") this.play.draw();
    const progress = words("round_of", { round: sheet.round, rounds: sheet.lastRound });
    const summary = over ? this.drawFinish() : progress;
    const round = entry.cell?.round ?? (over ? null : sheet.round);
    setText(find("#heading"), round ? words("round_of", { round, rounds: sheet.lastRound }) : words("game"));
    drawSheet(this, sheetInView);
    entry.draw();
    this.seating.draw(over);
    const seated = sheet.playing(sheet.round ?? sheet.lastRound);
    return { view, over, summary, seated, opener: sheet.dealer(1) };
  }

  drawFinish() {
    const { table, sheet } = this;
    const standings = sheet.order.map((seat) => ({
      seat,
      place: sheet.place(seat),
      figure: sheet.total(seat) ?? "",
    }));
    const points = standings.find(({ place }) => place === 1)?.figure ?? "";
    const why = [
      points === "" ? "" : words("with_points", { count: points }),
      sheet.lastRound < sheet.rounds.length ? words("ended_early", { round: sheet.lastRound }) : "",
    ];
    const headline = drawFinish(table, standings, why.join(" ").trim());
    setText(find("#spoken"), headline);
    return headline;
  }

  /** @param {Body} body */
  describe(body) {
    return words(`did_${body.kind}`, { ...body, name: this.table.name(body.seat) });
  }

  /** @param {Body} body */
  cellOf({ kind, round, seat }) {
    return ["score", "out"].includes(kind) ? `${round} ${seat}` : null;
  }

  /** @param {Body} body */
  clash({ round, seat, value = 0 }) {
    const was = this.sheet.hand(round, seat);
    return {
      cell: words("cell", { round, name: this.table.name(seat) }),
      mine: String(value),
      theirs: String(was ?? words("no_score")),
      insist: { kind: "score", round, seat, value, was },
    };
  }
}

openTable((table) => new FiveCrowns(table));
