// A family's own card values, as last chosen at set-up, unless the address already names some.

import { find, findAll } from "../../lib/dom.js";
import { recall } from "../../lib/storage.js";

const last = recall("options:five-crowns");
if (last && !new URLSearchParams(location.search).has("joker")) {
  const values = [last.joker, last.wild, ...last.faces].map(String);
  /** @type {HTMLInputElement[]} */ (findAll(".house-values input")).forEach((field, place) => {
    if (field.value !== values[place]) find("details").setAttribute("open", "");
    field.value = values[place];
  });
}
