// The server may be in another time zone, so the phone says what day it is.

import { find } from "../../lib/dom.js";

const now = new Date();
/** @type {HTMLInputElement} */
const box = find("[name=date]");
if (box.value === box.defaultValue) {
  box.valueAsNumber = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
}
