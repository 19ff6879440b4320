// Asks which to play when a solo game has moved on both here and elsewhere. Either way, both are kept.

import { find, findAll } from "../lib/dom.js";
import { syncs } from "../table/outbox/sync.js";
import { copyOf, splitOff } from "./copies.js";

const question = /** @type {HTMLDialogElement} */ (find("#moved-on"));
const [, , id] = location.pathname.split("/");
const PATIENCE_MS = 4_000;
let chosen = false;

function ask() {
  if (copyOf(id)?.movedOn && !question.open) question.showModal();
}

/** @param {boolean} here */
async function choose(here) {
  const copy = copyOf(id);
  if (chosen) return;
  chosen = true;
  const own = copy?.movedOn ? splitOff(copy) : id;
  const { sync } = await import("./sync.js");
  await Promise.race([sync(own), new Promise((done) => setTimeout(done, PATIENCE_MS))]);
  location.replace(`/practice/${here ? own : id}`);
}

for (const button of findAll("[data-carry-on]", question)) {
  button.onclick = () => choose(button.dataset.carryOn === "here");
}
syncs.addEventListener("change", ask);
ask();
