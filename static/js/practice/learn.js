// The guided first hand. The page holds every step's board, so it needs no server once it is open.

import { find, findAll } from "../lib/dom.js";
import { board, game, show } from "./board.js";

const steps = findAll("template[data-lesson]");
let number = 0;

/** The button that leads on from this step. */
function wanted() {
  const value = find("#lesson").dataset.wanted;
  const buttons = /** @type {HTMLButtonElement[]} */ (findAll("button", board()));
  return buttons.find((button) => (value ? button.value === value : "onward" in button.dataset));
}

function mark() {
  const button = wanted();
  if (button) button.dataset.hinted = "";
  button?.scrollIntoView({ block: "nearest" });
}

/** @param {number} next */
function turnTo(next) {
  number = next;
  show(steps[number].innerHTML);
  if ("marked" in find("#lesson").dataset) mark();
}

game.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.id === "previous") turnTo(number - 1);
  else if (event.submitter === wanted()) turnTo(number + 1);
  else {
    mark();
    find("#nudge").hidden = false;
  }
});
game.classList.remove("resting");
