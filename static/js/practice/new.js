// The set-up form: a row for each seat, and the time by this phone's clock.

import { find, findAll } from "../lib/dom.js";
import { wallTime } from "../table/outbox/stamps.js";

const form = /** @type {HTMLFormElement} */ (find("#set-up"));

/** Some options need certain numbers of players. Whichever was changed last has its way. @param {EventTarget | null} changed */
function reconcile(changed) {
  const seats = form.elements.namedItem("seats");
  if (!(seats instanceof RadioNodeList)) return;
  for (const option of /** @type {HTMLInputElement[]} */ (findAll("[data-seats]:checked", form))) {
    const allowed = (option.dataset.seats ?? "").split(" ");
    if (allowed.includes(seats.value)) continue;
    if (option === changed) seats.value = allowed.find((count) => count > seats.value) ?? allowed[0];
    else option.checked = false;
  }
}

function show() {
  const answers = new FormData(form);
  for (const row of findAll("[data-seat]", form)) {
    row.hidden = Number(row.dataset.seat) >= Number(answers.get("seats"));
  }
  for (const note of findAll("[data-when]", form)) {
    const conditions = (note.dataset.when ?? "").split(" ").map((condition) => condition.split("="));
    note.hidden = !conditions.every(([name, value]) => answers.get(name) === value);
  }
}

form.addEventListener("change", (event) => {
  reconcile(event.target);
  show();
});
form.addEventListener("formdata", (event) => event.formData.set("at", wallTime()));
show();
