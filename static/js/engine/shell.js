// Opens a practice page with no server: starts the engine, asks it for the page, and becomes that page.

import { find, findAll, setText } from "../lib/dom.js";
import { forget, recall } from "../lib/storage.js";
import { forgetFailure, start } from "./client.js";
import { copyOf } from "./copies.js";
import { EngineTrouble } from "./files.js";
import { askEngine, engine, gameIn } from "./local.js";
import { sentence } from "./sentences.js";

const SHELL = "/offline/practice";

/** @param {Element} element */
const loaded = (element) => new Promise((done) => Object.assign(element, { onload: done, onerror: done }));

/** Scripts that are parsed in this way do not run, so each is put in again. @param {string} html */
async function become(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const scripts = findAll("script[src]", page);
  const isNew = (/** @type {Element} */ element) =>
    ![...document.head.children].some((own) => own.isEqualNode(element));
  const additions = findAll("link[rel=stylesheet], meta[name]", page.head).filter(isNew);
  const styled = additions.filter((element) => element.matches("link")).map(loaded);
  document.head.append(...additions);
  await Promise.all(styled);
  document.title = page.title;
  // Until its scripts have run, a tap on the page would be lost.
  page.body.style.visibility = "hidden";
  document.body.replaceWith(page.body);
  const running = scripts.map((parsed) => {
    const script = document.createElement("script");
    for (const { name, value } of parsed.attributes) script.setAttribute(name, value);
    script.async = false;
    parsed.remove();
    return loaded(document.head.appendChild(script));
  });
  await Promise.all(running);
  document.body.style.visibility = "";
}

/** @param {string} text @param {string} way The id of the button that helps. */
function fail(text, way) {
  setText(find("#shell-line"), text);
  find("#shell-progress").hidden = true;
  for (const button of findAll("#shell-ways > [id]")) button.hidden = button.id !== way;
  find("#shell-ways").hidden = false;
}

async function open() {
  /** A form that could not be sent to the server: see forms.js. @type {{action: string, values: object} | null} */
  const form = location.pathname === SHELL ? recall("engine:form") : null;
  const address = form?.action ?? location.href;
  const game = gameIn(new URL(address).pathname);
  if (game && !copyOf(game)) return fail(sentence("not_kept"), "reload");
  await start(() => setText(find("#shell-line"), sentence("slow_start")));
  engine.inCharge = true;
  forget("engine:form");
  let answer = await askEngine(address, { ...form?.values }, true);
  while (answer.location) {
    history.replaceState(null, "", answer.location);
    answer = await askEngine(answer.location, {}, true);
  }
  if (answer.html && game && location.pathname === SHELL) history.replaceState(null, "", `/practice/${game}`);
  if (answer.html) return become(answer.html);
  return fail(answer.error ?? sentence("fault"), form ? "go-back" : "reload");
}

find("#go-back").onclick = () => history.back();
find("#reload").onclick = () => {
  forgetFailure();
  location.reload();
};
open().catch((error) => {
  fail(sentence(error instanceof EngineTrouble ? error.reason : "fault"), "reload");
  if (!(error instanceof EngineTrouble)) throw error;
});
