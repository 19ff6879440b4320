// Typing a big score, or adding up leftover cards such as K + joker + 5.

import { find, findAll, setText } from "../../lib/dom.js";
import { words } from "../../lib/words.js";
import { on } from "../views.js";

const LONGEST_SUM = 60;
// Each named card is one letter: W is the round's wild, and X a joker.
const CARD = /[JQKWX]/;
const SUM = /^((\d+|[JQKWX])(\+|$))*$/;

export class Keypad {
  open = false;
  typed = "";
  /** What each named card costs in the round being scored. @type {Record<string, number>} */
  values = {};

  /** @param {(value: number) => void} save */
  constructor(save) {
    this.save = save;
    on("key", (key) => this.press(key.dataset.key ?? ""));
  }

  /** NaN when something other than a sum was typed. */
  sumOf(typed = this.typed) {
    if (!SUM.test(typed)) return NaN;
    return typed.split("+").reduce((sum, term) => sum + (this.values[term] ?? Number(term)), 0);
  }

  /** @param {{joker: number, wild: number, faces: number[]}} costs @param {string} wildName */
  price({ joker, wild, faces: [J, Q, K] }, wildName) {
    this.values = { J, Q, K, W: wild, X: joker };
    if (CARD.test(wildName)) this.values[wildName] = wild;
    for (const key of findAll("#card-keys button"))
      setText(find("small", key), this.values[key.dataset.key ?? ""]);
  }

  /** Backspace, Enter or any one character. A stray one stays in view, so that -5 is never saved as 5. @param {string} key */
  press(key) {
    const { typed } = this;
    if (key === "Enter") {
      if (Number.isNaN(this.sumOf())) this.refuse(words("not_a_score", { typed }));
      else if (typed) this.save(this.sumOf());
    } else if (key === "Backspace") {
      this.show(typed.replace(/\+?[JQKWX]$|.$/u, ""));
    } else if (typed.length < LONGEST_SUM) {
      const termIsOpen = /[^+]$/.test(typed);
      const nextCard = termIsOpen && key !== "+" && CARD.test(key + typed.at(-1));
      if (termIsOpen || key !== "+") this.show(typed + (nextCard ? "+" : "") + key);
    }
  }

  /** @param {string} reason */
  refuse(reason) {
    // A long sum with one slip in it is worth mending. A single number is quicker typed again.
    if (!this.typed.includes("+")) this.show("");
    setText(find("#keypad-problem"), reason);
  }

  /** @param {string} typed */
  show(typed) {
    this.typed = typed;
    const sum = this.sumOf();
    const named = typed.replace(/[WX]/g, (card) => words(card === "W" ? "wild" : "joker"));
    setText(find("#typed"), /\D/.test(typed) && sum >= 0 ? `${named} = ${sum}` : named);
    find("#typed").classList.toggle("long", named.length > 14);
    setText(find("#keypad-problem"), "");
  }
}
