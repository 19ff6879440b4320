// A plain form is sent once however often it is tapped, and stays on screen when the server is gone.

import { toast } from "./dom.js";
import { serverAnswers } from "./reachable.js";
import { words } from "./words.js";

const PATIENCE_MS = 6_000;
const SETTLE_MS = 10_000; // A form that brings no new page can be used again after this.

/** @type {HTMLFormElement | undefined} */
let cleared;
let settling = 0;

function release() {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
}

/**
 * The browser's own error page would lose what was typed. A service worker sees to that by itself.
 * @param {HTMLFormElement} form @param {HTMLElement | null} button
 */
async function sendIfReachable(form, button) {
  if (!(await serverAnswers(PATIENCE_MS))) {
    release();
    toast(words("unreachable"));
    return;
  }
  cleared = form;
  if (button) button.click();
  else form.submit();
  cleared = undefined;
}

// On the window, so that htmx and a page's own script have had their turn.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post" || form === cleared) return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  clearTimeout(settling);
  settling = setTimeout(release, SETTLE_MS);
  if (navigator.serviceWorker?.controller) return;
  event.preventDefault();
  sendIfReachable(form, event.submitter);
});
navigator.serviceWorker?.addEventListener("message", release);
