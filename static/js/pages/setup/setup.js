// Setting up a real table: who plays, in what order, who opens, and the variant.

import { find, findAll, pageData, paint, repeat, setText, toast } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { words } from "../../lib/words.js";
import { startGame } from "../../table/outbox/start.js";
import "../../table/double-tap-guard.js";
import { keepDraft, takeDraft } from "./draft.js";
import { playerNamed, withUnsent } from "./regulars.js";

/**
 * @typedef {import("../../table/outbox/outbox.js").Player} Player
 * @typedef {{options: Record<string, any>, facts: Record<string, any>}} Variant
 */

const FIRST_REGULARS = 12;

const { kind, group, roster: served, variants } = pageData("setup");
const roster = withUnsent(served, group);
const active = roster.players.filter((player) => !player.retired);
// Those who played last, so that a club's whole list does not bury the rest of the page.
const regulars = byName(active.slice(0, FIRST_REGULARS));
const nameBox = /** @type {HTMLInputElement} */ (find("#player-name"));
const optionInputs = /** @type {HTMLInputElement[]} */ (findAll("#options input"));
const most = Math.max(...variants.flatMap((/** @type {Variant} */ { facts }) => facts.players));

/** @type {{seated: Player[], opener: number, options: Variant["options"]} | null} */
const draft = takeDraft(`${group}:${kind}`);
/** @type {Player[]} */
const seated = draft?.seated ?? [];
/** @type {Player | undefined} */
let opener = draft?.opener ? seated[draft.opener] : undefined;

/** @template {Player} T @param {T[]} players */
function byName(players) {
  return players.sort((one, other) => one.name.localeCompare(other.name, document.documentElement.lang));
}

/** Each input's value is its option as JSON. @returns {Variant} */
function chosenVariant() {
  const checked = optionInputs.filter((input) => input.checked);
  return variants.find((/** @type {Variant} */ { options }) =>
    checked.every((input) => JSON.stringify(options[input.name]) === input.value),
  );
}

/** @param {Player} player */
function toggle(player) {
  const at = seated.findIndex((other) => other.id === player.id);
  if (at >= 0) seated.splice(at, 1);
  else if (seated.length < most) seated.push(player);
  else return toast(words("table_full", { most }));
  draw();
}

/** Whether the box is now empty. */
function addTyped() {
  const player = playerNamed(nameBox.value, roster, seated);
  if (player) toggle(player);
  if (!player || seated.includes(player)) nameBox.value = "";
  return !nameBox.value;
}

/** The table is round, so the ends meet. @param {number} from @param {number} step @param {string} button */
function move(from, step, button) {
  const to = (from + step + seated.length) % seated.length;
  seated.splice(to, 0, ...seated.splice(from, 1));
  draw();
  find(button, findAll("#seats > li")[to]).focus();
}

function openerSeat() {
  return Math.max(
    0,
    seated.findIndex((player) => player.id === opener?.id),
  );
}

/** @param {HTMLElement} row @param {Player} player @param {number} seat */
function drawSeat(row, player, seat) {
  paint(row, player);
  const actions = {
    earlier: () => move(seat, -1, ".earlier"),
    later: () => move(seat, 1, ".later"),
    remove: () => toggle(player),
  };
  for (const [action, act] of Object.entries(actions)) {
    const button = find(`.${action}`, row);
    button.setAttribute("aria-label", words(action, { name: player.name }));
    button.onclick = act;
  }
}

/** What to deal, and who partners whom, for the games that say. @param {Variant} variant */
function advice({ facts }) {
  if (!facts.players.includes(seated.length)) return words(seated.length < 3 ? "needs" : "needs_other");
  const deal = facts.deals?.[seated.length];
  if (!deal) return "";
  /** @type {number[][]} */
  const teams = deal.sides.filter((/** @type {number[]} */ side) => side.length > 1);
  const pairs = teams.map(([one, other]) =>
    words("partners", { one: seated[one].name, other: seated[other].name }),
  );
  return [...pairs, words(deal.centre ? "deal" : "deal_all", deal)].join("\n");
}

function draw() {
  repeat(find("#regulars"), "regular", regulars, (chip, player) => {
    paint(chip, player);
    chip.setAttribute("aria-pressed", String(seated.some((other) => other.id === player.id)));
    chip.onclick = () => toggle({ id: player.id, name: player.name, colour: player.colour });
  });
  find("#more-regulars").hidden = regulars.length === active.length;
  repeat(find("#seats"), "seat", seated, drawSeat);
  repeat(find("#openers"), "opener", seated, (label, player, seat) => {
    paint(label, player);
    const radio = /** @type {HTMLInputElement} */ (find("input", label));
    radio.checked = seat === openerSeat();
    radio.onchange = () => {
      opener = player;
      draw();
    };
  });
  for (const part of findAll("[data-needs-seats]")) part.hidden = !seated.length;
  setText(find("#advice"), advice(chosenVariant()));
  keepDraft({ seated, opener: openerSeat(), options: chosenVariant().options });
}

function start() {
  if (!addTyped()) return;
  const variant = chosenVariant();
  const { options, facts } = variant;
  if (!facts.players.includes(seated.length)) return toast(advice(variant));
  remember(`options:${kind}`, options);
  const setup = { ...options, seats: seated.length, [facts.opener]: openerSeat() };
  startGame({ kind, group, setup, facts, players: seated });
}

/** A family's house rules stay chosen, and in view. */
function restoreOptions() {
  const last = draft?.options ?? recall(`options:${kind}`) ?? {};
  for (const input of optionInputs) {
    if (JSON.stringify(last[input.name]) !== input.value || input.checked) continue;
    input.checked = true;
    input.closest("details")?.setAttribute("open", "");
  }
}

find("#add-player").onsubmit = (event) => {
  event.preventDefault();
  addTyped();
  nameBox.focus();
};
find("#more-regulars").onclick = () => {
  regulars.push(...byName(active.slice(FIRST_REGULARS)));
  draw();
  findAll(".regular")[FIRST_REGULARS].focus();
};
find("#draw-opener").onclick = () => {
  opener = seated[Math.floor(Math.random() * seated.length)];
  toast(words("drawn", { name: opener.name }));
  draw();
};
find("#options").onchange = draw;
find("#start").onclick = start;
restoreOptions();
draw();
// Until now, on slow Wi-Fi, a name typed would have been lost.
for (const control of findAll("main :disabled")) control.removeAttribute("disabled");
