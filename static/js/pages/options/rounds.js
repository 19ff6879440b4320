// Five Crowns' rounds in a form. The length, the order and the two ends all write into one list of wilds.

import { find, findAll, setText } from "../../lib/dom.js";

export const RANKS = span(3, 13);
const SHORT_GAME = span(3, 7);

/** @param {number} first @param {number} last */
function span(first, last) {
  const step = first <= last ? 1 : -1;
  return Array.from({ length: Math.abs(last - first) + 1 }, (_, index) => first + index * step);
}

/** @param {number} rank */
export function rankName(rank) {
  return "JQK"[rank - 11] ?? String(rank);
}

/** Each round's wild under these options. @param {Record<string, any>} options @returns {number[]} */
export function wildsOf({ rounds, short, count_down }) {
  const ranks = short ? SHORT_GAME : RANKS;
  return rounds ?? (count_down ? [...ranks].reverse() : ranks);
}

/** @param {number[]} wilds */
function upwards(wilds) {
  return [...wilds].sort((one, other) => one - other);
}

/** "false" for counting up, "true" for counting down and "" for any other order. @param {number[]} wilds */
function orderOf(wilds) {
  if (String(wilds) === String(upwards(wilds))) return "false";
  return String(wilds) === String(upwards(wilds).reverse()) ? "true" : "";
}

/** Never counting up or down, unless there are too few rounds for another order. @param {number[]} wilds @returns {number[]} */
function shuffled(wilds) {
  const pile = [...wilds];
  const drawn = wilds.map(() => pile.splice(Math.floor(Math.random() * pile.length), 1)[0]);
  return wilds.length > 2 && orderOf(drawn) ? shuffled(wilds) : drawn;
}

/** The wilds in the box. A box that makes no sense says why, and gives none. @param {HTMLInputElement} box */
export function typedWilds(box) {
  const typed = box.value.toUpperCase().match(/[^\s,]+/g) ?? [];
  const wilds = typed.map((word) => RANKS.find((rank) => [rankName(rank), String(rank)].includes(word)) ?? 0);
  const unknown = typed[wilds.indexOf(0)];
  const repeated = typed.find((_, place) => wilds.indexOf(wilds[place]) < place);
  const { noRank = "", repeated: twice = "", empty = "" } = box.dataset;
  let problem = typed.length ? "" : empty;
  if (unknown || repeated) problem = (unknown ? noRank : twice).split("{rank}").join(unknown ?? repeated);
  box.setCustomValidity(problem);
  return problem ? null : wilds;
}

export class RoundFields {
  constructor() {
    /** @type {HTMLInputElement} */
    this.box = find("#round-wilds input");
    /** @type {HTMLSelectElement[]} */
    this.ends = findAll("#round-ends select");
    this.past = "past" in find("#round-order").dataset;
    this.wilds = RANKS;
    for (const end of this.ends) {
      end.append(...RANKS.map((rank) => new Option(rankName(rank), String(rank))));
      end.onchange = () => this.moveEnds();
    }
    for (const radio of [...this.radios("short"), ...this.radios("count_down")]) {
      radio.onchange = () => this.choose(radio);
    }
    this.box.oninput = () => {
      const wilds = typedWilds(this.box);
      if (wilds) this.describe(wilds);
    };
  }

  /** @param {string} option @returns {HTMLInputElement[]} */
  radios(option) {
    return findAll(`[data-option=${option}]`);
  }

  /** @param {string} option */
  checked(option) {
    return this.radios(option).find((radio) => radio.checked)?.value ?? "false";
  }

  /** @param {string} option @param {string} value */
  check(option, value) {
    for (const radio of this.radios(option)) radio.checked = radio.value === value;
  }

  /** Takes up what the fields hold. With `reshuffle`, shuffled wilds get a new order. */
  start({ reshuffle = false } = {}) {
    const flags = {
      short: this.checked("short") === "true",
      count_down: this.checked("count_down") === "true",
    };
    const wilds = this.box.value.trim() ? typedWilds(this.box) : wildsOf(flags);
    if (!wilds) return;
    this.describe(reshuffle && !this.past && !orderOf(wilds) ? shuffled(wilds) : wilds);
    this.write();
  }

  /** Sets the length, the order and the ends to fit these wilds. @param {number[]} wilds */
  describe(wilds) {
    this.wilds = wilds;
    this.check(
      "short",
      { [String(RANKS)]: "false", [String(SHORT_GAME)]: "true" }[String(upwards(wilds))] ?? "",
    );
    this.check("count_down", orderOf(wilds));
    this.drawEnds();
  }

  /** @param {HTMLInputElement} radio */
  choose({ dataset, value }) {
    const newLength = dataset.option === "short" && value;
    this.arrange(newLength ? wildsOf({ short: value === "true" }) : this.wilds);
  }

  moveEnds() {
    const [first, last] = this.ends.map((end) => Number(end.value));
    if (this.checked("count_down")) this.check("count_down", String(first > last));
    this.arrange(span(first, last));
  }

  /** Puts these wilds in the order that is chosen. @param {number[]} wilds */
  arrange(wilds) {
    const order = this.checked("count_down");
    if (order) this.wilds = order === "true" ? upwards(wilds).reverse() : upwards(wilds);
    else this.wilds = this.past ? wilds : shuffled(wilds);
    // One round counts neither up nor down.
    if (wilds.length === 1) this.check("count_down", "false");
    this.drawEnds();
    this.write();
  }

  drawEnds() {
    const inOrder = Boolean(this.checked("count_down"));
    const wilds = inOrder ? this.wilds : upwards(this.wilds);
    this.ends.forEach((end, last) => {
      end.value = String(wilds[last ? wilds.length - 1 : 0]);
      const label = /** @type {HTMLElement} */ (end.previousElementSibling);
      setText(label, inOrder ? label.dataset.inOrder : label.dataset.shuffled);
    });
    find("#round-ends").hidden = Boolean(this.checked("short"));
  }

  /** The box is out of sight, and is not sent, while the two rows of choices say it all. */
  write() {
    const needless = Boolean(this.checked("short") && this.checked("count_down"));
    this.box.value = needless ? "" : this.wilds.map(rankName).join(" ");
    this.box.setCustomValidity("");
    find("#round-wilds").hidden = needless;
  }
}
