// Practice's plain forms (Start, Rematch, Abandon) go to the server if it is there, and else to the engine.

import { serverAnswers } from "../lib/reachable.js";
import { recall, remember } from "../lib/storage.js";
import { newId } from "../table/outbox/stamps.js";
import { copyOf, isAhead } from "./copies.js";
import { isWanted } from "./files.js";
import { gameIn } from "./local.js";
import { sync } from "./sync.js";

const PATIENCE_MS = 2_000;

/** @type {HTMLFormElement | undefined} */
let cleared;
let deciding = false;

/** The server can act on a game only once it has all of its moves. @param {string} id */
async function serverCanTake(id) {
  if (!(await serverAnswers(PATIENCE_MS))) return false;
  const copy = copyOf(id);
  if (copy && isAhead(copy)) await sync(id);
  const synced = copyOf(id);
  return !synced || !isAhead(synced);
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement | null} button @param {string} action */
async function send(form, button, action) {
  const path = new URL(action).pathname;
  if (await serverCanTake(gameIn(path))) {
    cleared = form;
    if (button) button.click();
    else form.submit();
    cleared = undefined;
    return;
  }
  const values = Object.fromEntries(new FormData(form));
  if (button?.name) values[button.name] = button.value;
  remember("engine:form", { action, values });
  if (form.id === "set-up") remember(`engine:answers:${path}`, { values, at: Date.now() });
  location.assign("/offline/practice");
}

// On the document, so after a board's own script and before lib/forms.js.
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter ?? null);
  const action = new URL(button?.getAttribute("formaction") ?? form.action, location.href);
  const ours = form.method === "post" && /^\/(practice|puzzles)\//.test(action.pathname);
  if (event.defaultPrevented || !ours || !isWanted() || form === cleared) return;
  event.preventDefault();
  if (deciding) return;
  deciding = true;
  send(form, button, action.href).finally(() => {
    deciding = false;
  });
});

/** The kept set-up page knows neither the address's answers nor those last given here. @param {HTMLFormElement} form @param {number} keptAt */
function refill(form, keptAt) {
  const last = recall(`engine:answers:${location.pathname}`);
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  // The server starts one game for each token.
  const answers = { ...(last?.at > keptAt ? last.values : {}), ...asked, token: newId() };
  for (const [name, value] of Object.entries(answers)) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = field.value === value;
    else if (field) Object.assign(field, { value });
  }
  form.dispatchEvent(new Event("change"));
}

const setUp = document.getElementById("set-up");
const keptAt = Number(document.documentElement.dataset.kept);
if (setUp instanceof HTMLFormElement && keptAt) refill(setUp, keptAt);
