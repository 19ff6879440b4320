// Changes in mid-game: the dealer, players who join or leave, and ending early.

import { fill, find, findAll, pageData, paint, repeat, setText, toast } from "../../lib/dom.js";
import { words } from "../../lib/words.js";
import { playerNamed, withUnsent } from "../../pages/setup/regulars.js";
import { listSeats } from "../menu.js";
import { closeDialogs, on, openDialog, setControls } from "../views.js";

const dealerBox = /** @type {HTMLSelectElement} */ (find("#dealer"));
const afterBox = /** @type {HTMLSelectElement} */ (find("#sits-after"));
const nameBox = /** @type {HTMLInputElement} */ (find("#newcomer"));

export class Seating {
  /** @param {import("./table.js").FiveCrowns} screen */
  constructor(screen) {
    this.screen = screen;
    this.table = screen.table;
    on("seating", () => this.open());
    on("end", () => this.change({ kind: "end", round: this.round - 1 }));
    on("play-on", () => this.change({ kind: "end", round: screen.sheet.rounds.length }));
    dealerBox.onchange = () =>
      this.table.enter({ kind: "dealer", round: this.round, seat: Number(dealerBox.value) });
    find("#join").onsubmit = (event) => {
      event.preventDefault();
      this.join();
    };
  }

  get round() {
    return this.screen.sheet.round ?? this.screen.sheet.lastRound;
  }

  /** A round that has scores in it has been dealt, so a newcomer waits for the next. */
  get joinRound() {
    const { sheet } = this.screen;
    return this.round + Number(sheet.missing(this.round).length < sheet.playing(this.round).length);
  }

  get roster() {
    return withUnsent(pageData("roster"), this.table.game.group);
  }

  /** @param {number} round @param {number} change */
  fits(round, change) {
    return this.table.game.facts.players.includes(this.screen.sheet.playing(round).length + change);
  }

  /** The choices for a latecomer's total: level with the last, level with the average, or nothing. */
  starts() {
    const { sheet } = this.screen;
    const totals = sheet.playing(this.round).map((seat) => sheet.running(seat, this.joinRound - 1));
    return [Math.max(...totals), Math.round(totals.reduce((sum, total) => sum + total) / totals.length), 0];
  }

  open() {
    const { sheet } = this.screen;
    const seats = sheet.playing(this.round);
    listSeats(afterBox, this.table, seats);
    afterBox.value = String(seats.at(-1));
    const seatedIds = seats.map((seat) => this.table.log.players[seat].id);
    const others = this.roster.players.filter(({ id, retired }) => !retired && !seatedIds.includes(id));
    repeat(find("#regulars"), "option", others, (option, { name }) => setText(option, name));
    openDialog("seating");
    this.table.draw();
  }

  /** @param {import("../outbox/outbox.js").Body} body @param {import("../outbox/outbox.js").Player} [player] */
  change(body, player) {
    closeDialogs();
    this.table.enter(body, player);
    // A change that waits for the next round shows nowhere else yet.
    if (body.kind !== "end" && body.round > this.round)
      toast(words("from_round", { what: this.table.describe(body), round: body.round }));
  }

  chosenStart() {
    return this.starts()[Number(/** @type {HTMLInputElement} */ (find("#join :checked[name=start]")).value)];
  }

  join() {
    const { sheet } = this.screen;
    const { players } = this.table.log;
    const seated = sheet.playing(this.joinRound).map((seat) => players[seat]);
    const { roster } = this;
    const player = playerNamed(
      nameBox.value,
      { ...roster, players: [...players, ...roster.players] },
      seated,
    );
    if (!player) return;
    nameBox.value = "";
    const earlier = sheet.order.find((seat) => players[seat].name === player.name);
    if (earlier !== undefined) return this.comeBack(earlier);
    const seat = sheet.seats.length;
    const start = this.chosenStart();
    this.change({ kind: "join", round: this.joinRound, seat, after: Number(afterBox.value), start }, player);
  }

  /** @param {number} seat */
  comeBack(seat) {
    const start = this.screen.sheet.missedBefore(seat, this.joinRound);
    this.change({ kind: "join", round: this.joinRound, seat, start });
  }

  /** @param {boolean} over */
  draw(over) {
    const { table, round, joinRound } = this;
    const { sheet } = this.screen;
    setControls("seating", { hidden: over });
    setControls("end", { hidden: over || round === 1 });
    setControls("play-on", {
      hidden: table.log.abandoned || Boolean(sheet.declared) || sheet.lastRound === sheet.rounds.length,
    });
    fill(find("#menu"), { end: words("end_after", { round: round - 1 }) });
    if (!find("#seating").hasAttribute("open")) return;
    listSeats(dealerBox, table, sheet.playing(round));
    dealerBox.value = String(sheet.dealer(round));
    const room = joinRound <= sheet.lastRound && this.fits(joinRound, 1);
    find("#join").hidden = !room || sheet.seats.length >= table.game.facts.most_seats;
    fill(find("#join"), { joins: words("joins_in", { round: joinRound }) });
    const starts = this.starts();
    for (const [index, points] of findAll("#join [data-points]").entries()) setText(points, starts[index]);
    repeat(find("#seated"), "seated-row", sheet.order, (row, seat) => {
      paint(row, table.log.players[seat]);
      const from = round + Number(sheet.hand(round, seat) !== null);
      const staying = sheet.seats[seat].present[sheet.lastRound];
      const button = /** @type {HTMLButtonElement} */ (find("button", row));
      setText(
        button,
        staying ? words("leaves") : `${words("comes_back")} +${sheet.missedBefore(seat, joinRound)}`,
      );
      button.setAttribute("aria-label", `${table.fullName(seat)}: ${button.textContent}`);
      button.disabled = staying ? from > sheet.lastRound || !this.fits(sheet.lastRound, -1) : !room;
      const leaveRound = sheet.seats[seat].present.indexOf(true, from);
      button.onclick = () =>
        staying ? this.change({ kind: "leave", round: leaveRound, seat }) : this.comeBack(seat);
    });
  }
}
