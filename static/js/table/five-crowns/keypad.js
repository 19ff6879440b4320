// Typing a big score, or a sum of cards such as 13+20+50.

import { find, setText } from "../../lib/dom.js";
import { on } from "../views.js";

const LONGEST_SUM = 60;
const SUM = /^(\d{1,4}\+)*\d{0,4}$/;

export class Keypad {
  /** @param {(value: number) => void} save */
  constructor(save) {
    this.save = save;
    this.open = false;
    this.typed = "";
    on("key", (key) => this.press(key.dataset.key ?? ""));
  }

  get sum() {
    return this.typed.split("+").reduce((sum, term) => sum + Number(term), 0);
  }

  /** @param {boolean} open */
  reset(open) {
    this.open = open;
    this.show("");
  }

  /** A digit, +, Backspace or Enter. @param {string} key */
  press(key) {
    if (key === "Enter") return this.typed && this.save(this.sum);
    const typed = key === "Backspace" ? this.typed.slice(0, -1) : this.typed + key;
    if (SUM.test(typed) && typed.length <= LONGEST_SUM) this.show(typed);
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
    setText(find("#typed"), typed.includes("+") ? `${typed} = ${this.sum}` : typed);
    setText(find("#keypad-problem"), "");
  }
}
