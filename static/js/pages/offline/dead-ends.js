// While the server is gone, a link or button that needs it looks unavailable, and says why when it is tapped.

import { copyOf } from "../../engine/copies.js";
import { isKept } from "../../engine/files.js";
import { find, findAll, toast } from "../../lib/dom.js";
import { addressOf, keptGame } from "../../table/outbox/games.js";
import { howTheyOpen } from "./worker.js";

const MARK = "data-needs-server";
const { noServer: needsServer = "", noEngine: needsEngine = "" } = find(".if-kept").dataset;
const styles = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: new URL("../../../css/offline.css", import.meta.url).href,
});
document.head.append(styles);

/** A game's other addresses lead nowhere, but the phone may have a copy of it. @param {HTMLAnchorElement} link */
function ownCopyOf({ pathname }) {
  const id = pathname.match(/^\/(?:games|history)\/([\w-]+)$/)?.[1] ?? "";
  const table = keptGame(id);
  return table ? addressOf(table) : copyOf(id) ? `/practice/${id}` : null;
}

/** @param {string} path @param {"kept" | "blank" | null} opens @param {boolean} hasEngine */
function lacks(path, opens, hasEngine) {
  const [, area, second = "", third = ""] = path.split("/");
  if (!opens) return needsServer;
  if (area === "table") return opens === "kept" || keptGame(third) ? "" : needsServer;
  if (!["practice", "puzzles"].includes(area) || second === "learn") return "";
  if (!hasEngine) return needsEngine;
  return area === "puzzles" || opens === "kept" || copyOf(second) ? "" : needsServer;
}

/** @param {Element} control @param {string} reason */
function mark(control, reason) {
  if (!reason && !control.hasAttribute(MARK)) return;
  for (const [name, value] of Object.entries({ [MARK]: reason, "aria-disabled": "true" })) {
    if (reason) control.setAttribute(name, value);
    else control.removeAttribute(name);
  }
  control.querySelector(".grow")?.setAttribute("data-reason", reason);
}

/** @param {boolean} serverIsGone */
export async function markDeadEnds(serverIsGone) {
  if (!serverIsGone) return findAll(`[${MARK}]`).forEach((control) => void mark(control, ""));
  const every = /** @type {HTMLAnchorElement[]} */ (findAll('a[href]:not([href^="#"], [href=""])'));
  const links = every.filter((link) => link.origin === location.origin);
  const open = () => howTheyOpen(links.map((link) => link.href));
  for (const [index, opens] of (await open()).entries()) {
    const own = !opens && ownCopyOf(links[index]);
    if (own) links[index].href = own;
  }
  const [ways, hasEngine] = await Promise.all([open(), isKept()]);
  for (const [index, link] of links.entries()) {
    mark(link, "goesBack" in link.dataset ? "" : lacks(link.pathname, ways[index], hasEngine));
  }
  for (const form of /** @type {HTMLFormElement[]} */ (findAll("form[method=post]"))) {
    const forEngine = form.getAttribute("action")?.startsWith("/practice/");
    const reason = forEngine ? (hasEngine ? "" : needsEngine) : needsServer;
    for (const button of findAll("button:not([type=button])", form)) mark(button, reason);
  }
  // The server does the filtering, and editing is no use without saving.
  for (const form of findAll("details > form[hx-get], .edits details > form")) {
    mark(find("summary", /** @type {HTMLElement} */ (form.parentElement)), needsServer);
  }
}

document.addEventListener(
  "click",
  (event) => {
    const reason = /** @type {Element} */ (event.target).closest(`[${MARK}]`)?.getAttribute(MARK);
    if (!reason) return;
    event.preventDefault();
    event.stopPropagation();
    toast(reason);
  },
  { capture: true },
);
