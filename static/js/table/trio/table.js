// A Trio table: tap a number, then the player who took it.

import { fill, find, paint, repeat, setText, toast } from "../../lib/dom.js";
import { listed, words } from "../../lib/words.js";
import { drawFinish } from "../finish.js";
import { openTable } from "../table.js";
import { on, setControls } from "../views.js";
import { Tally } from "./tally.js";

/** @typedef {import("../outbox/outbox.js").Body} Body */

/** Names a tile's button, and describes it by the tile's `said` slot. @param {HTMLElement} tile @param {string} name @param {string} id */
function cover(tile, name, id) {
  const button = find(".cover", tile);
  find("[data-slot=said]", tile).id = id;
  button.setAttribute("aria-label", name);
  button.setAttribute("aria-describedby", id);
  return button;
}

class Trio {
  /** @param {import("../table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.tally = new Tally(table.game, table.log);
    /** `was` is its holder when it was picked. @type {{number: number, was: number | null} | null} */
    this.picked = null;
    this.correcting = false;
    on("next-turn", () => this.moveTurn(this.tally.after(this.tally.turn)));
    on("put-back", () => this.give(null));
    // The pick remembers a holder that the undo may change.
    find("#play [data-do=undo]").addEventListener("click", () => this.unpick(), true);
    on("correct", () => {
      this.correcting = !this.correcting;
      this.unpick();
      table.draw();
    });
  }

  unpick() {
    this.picked = null;
  }

  /** @param {number} seat */
  moveTurn(seat) {
    this.unpick();
    if (!this.tally.win) this.table.enter({ kind: "turn", seat });
  }

  /** @param {number} number */
  pick(number) {
    if (!this.table.scorer) return;
    this.picked =
      this.picked?.number === number ? null : { number, was: this.tally.taken.get(number) ?? null };
    this.table.draw();
  }

  /** @param {number | null} seat */
  give(seat) {
    if (!this.picked) return;
    const { number, was } = this.picked;
    if (seat !== null && this.tally.endsTooSoon(number, seat)) return toast(words("ends_too_soon"));
    this.unpick();
    this.correcting = false;
    if (seat !== (this.tally.taken.get(number) ?? null))
      this.table.record({ kind: "trio", number, seat, was });
    this.table.draw();
  }

  /** @param {number[]} seats */
  names(seats) {
    return listed(seats.map((seat) => this.table.name(seat)));
  }

  /** The big line, and the smaller one under it. */
  news() {
    const { table, tally, picked } = this;
    if (picked) return [words("who_took", picked), words(picked.was === null ? "tap_player" : "or_put_back")];
    if (tally.win) return [words("correcting"), words("tap_taken")];
    const turn = words(tally.begun ? "turn" : "starts", { name: table.name(tally.turn) });
    const { teams, seats } = table.game.setup;
    const deal = tally.facts.deals[seats];
    if (!tally.begun) return [turn, words(teams ? "deal_and_swap" : "deal", deal)];
    const took = tally.justTook;
    if (took === null) return [turn, table.scorer ? words("tap_number") : ""];
    const number = [...tally.taken.keys()].at(-1) ?? "";
    const rivals = tally.sides.filter((side) => !side.includes(took));
    const swap = teams ? words("may_swap", { teams: rivals.map((side) => this.names(side)).join("; ") }) : "";
    return [turn, `${words("took", { name: table.name(took), number })} ${swap}`.trim()];
  }

  draw() {
    const { table } = this;
    const tally = new Tally(table.game, table.log);
    this.tally = tally;
    const over = Boolean(tally.win) || table.log.abandoned;
    this.correcting &&= over;
    if (over && !this.correcting) this.unpick();
    const [headline, detail] = this.news();
    fill(find("#play .stage"), { headline, detail });
    setText(find("#heading"), words(table.game.setup.mode));
    const seats = table.game.setup.teams ? tally.sides.flat() : tally.seats;
    find("#players").classList.toggle("crowded", seats.length > 3);
    find("#players").classList.toggle("teams", table.game.setup.teams);
    find("#players").classList.toggle("asking", Boolean(this.picked));
    repeat(find("#players"), "player", seats, (tile, seat) => this.drawPlayer(tile, seat));
    repeat(find("#numbers"), "number", tally.facts.numbers, (card, number) => this.drawNumber(card, number));
    const puttingBack = typeof this.picked?.was === "number";
    setControls("put-back", { hidden: !puttingBack });
    setControls("next-turn", { hidden: puttingBack || over });
    find("#done-correcting").hidden = puttingBack || !over;
    find("#finish [data-do=correct]").hidden = table.log.abandoned || Boolean(table.log.declared);
    const summary = over ? this.drawFinish() : words("summary", { count: tally.taken.size });
    setText(find("#spoken"), over && !this.correcting ? summary : `${detail} ${headline}`);
    const view = over && !this.correcting ? "finish" : "play";
    return { view, over, summary, seated: tally.seats, opener: table.game.setup.first };
  }

  /** @param {HTMLElement} tile @param {number} seat */
  drawPlayer(tile, seat) {
    const { table, tally } = this;
    paint(tile, table.log.players[seat]);
    const trios = tally.trios(seat);
    repeat(find(".held", tile), "face", trios, (face, number) => setText(face, number));
    const winning = tally.winningNumbers(seat);
    const any = winning.length === tally.stillOut().length && !tally.facts.links.length;
    const shown = !tally.win && winning.length && (any || tally.facts.links.length);
    const wins = any ? words("any_wins") : words("wins_with", { numbers: winning.join("·") });
    const partners = tally.sideOf(seat).filter((other) => other !== seat);
    const said = [
      partners.length && words("with", { name: this.names(partners) }),
      trios.length && words("holds", { numbers: listed(trios) }),
      shown && wins,
    ];
    fill(tile, { wins: shown ? wins : "", said: said.filter(Boolean).join(". ") });
    const button = cover(tile, table.fullName(seat), `seat-${seat}`);
    button.setAttribute("aria-current", String(seat === tally.turn && !tally.win));
    button.onclick = () => (this.picked ? this.give(seat) : this.moveTurn(seat));
  }

  /** @param {HTMLElement} card @param {number} number */
  drawNumber(card, number) {
    const { table, tally } = this;
    const holder = tally.taken.get(number);
    const links = tally.linksOf(number);
    if (holder !== undefined) paint(card, table.log.players[holder]);
    const linked = links.length ? words("linked_to", { numbers: listed(links) }) : "";
    const said = holder === undefined ? linked : words("took", { name: table.name(holder), number });
    fill(card, { number, links: links.join("·"), said });
    card.classList.toggle("taken", holder !== undefined);
    card.classList.toggle("wins-alone", Boolean(tally.winWith([number])));
    const button = cover(card, String(number), `number-${number}`);
    button.toggleAttribute("disabled", Boolean(tally.win) && holder === undefined);
    button.setAttribute("aria-pressed", String(number === this.picked?.number));
    button.onclick = () => this.pick(number);
  }

  drawFinish() {
    const { tally } = this;
    const { seats = [], reason = "", trios = [] } = tally.win ?? {};
    const standings = tally.seats.map((seat) => ({
      seat,
      place: seats.includes(seat) ? 1 : seats.length + 1,
      cards: [...tally.taken].flatMap(([number, holder]) => (holder === seat ? [number] : [])),
    }));
    return drawFinish(this.table, standings, reason && words(`won_${reason}`, { numbers: listed(trios) }));
  }

  /** @param {Body} body */
  describe({ kind, number, seat }) {
    if (seat === null) return words("did_put_back", { number });
    return words(`did_${kind}`, { number, name: this.table.name(seat) });
  }

  /** @param {Body} body */
  cellOf({ kind, number }) {
    return kind === "trio" ? String(number) : null;
  }

  /** @param {Body} body */
  clash({ number, seat }) {
    const was = this.tally.taken.get(number) ?? null;
    const [mine, theirs] = [seat, was].map((holder) =>
      holder === null ? words("nobody") : this.table.name(holder),
    );
    return { cell: words("cell", { number }), mine, theirs, insist: { kind: "trio", number, seat, was } };
  }
}

openTable((table) => new Trio(table));
