// Carries a solo game across the loss of the server, and back. Loaded only where the engine is wanted.

import { find, setText } from "../lib/dom.js";
import { serverAnswers } from "../lib/reachable.js";
import { atRisk } from "../table/outbox/outbox.js";
import { syncs } from "../table/outbox/sync.js";
import { forgetFailure, start } from "./client.js";
import { copyOf, isAhead } from "./copies.js";
import { EngineTrouble } from "./files.js";
import { askEngine, engine, gameIn, lastEntryOf } from "./local.js";
import { sentence } from "./sentences.js";
import { sync, wasReached } from "./sync.js";

/** @typedef {{status: number, html: string}} Board */

const PATIENCE_MS = 2_000;
const LOOK_EVERY_MS = 5_000;
const GONE = [0, 502, 503, 504];
const NO_BOARD = { status: 0, html: "" };

const id = gameIn(location.pathname);
const lookAgain = () => document.dispatchEvent(new Event("practice:changed"));
/** The last entry when the board was last drawn by the engine. @type {string | undefined} */
let drawn = lastEntryOf(id);
let trouble = "";
let lastLook = 0;

/** The look back's page does not say, but only a solo game ever has a copy. */
const isSolo = () => Boolean(document.querySelector("#game[data-solo]") ?? copyOf(id));

/** A sleeping computer never refuses a request, so this waits only while the server answers checks. @template T @param {Promise<T>} answer */
async function whileServerLives(answer) {
  const late = Symbol();
  for (;;) {
    const first = await Promise.race([answer, new Promise((done) => setTimeout(done, PATIENCE_MS, late))]);
    if (first !== late) return /** @type {T} */ (first);
    if (!(await serverAnswers(PATIENCE_MS))) return undefined;
  }
}

/** @param {() => Promise<Board>} askServer */
async function fromServer(askServer) {
  const copy = copyOf(id);
  if (copy && isAhead(copy)) {
    await whileServerLives(sync(id));
    if (isAhead(copyOf(id) ?? copy)) return undefined;
  }
  const board = await whileServerLives(askServer());
  if (!board || GONE.includes(board.status)) return undefined;
  // The copy is never behind the board on show, so the engine can take over at any moment.
  const shown = Number(board.html.match(/name="after"\s+value="(\d+)"/)?.[1] ?? 0);
  const behind = shown > (copyOf(id)?.entries.length ?? 0);
  return behind && !(await whileServerLives(sync(id))) && copy ? undefined : board;
}

/**
 * The server's board if it can be had, and otherwise the engine's.
 * @param {() => Promise<Board>} askServer @param {string} url @param {Record<string, unknown>} values
 * @returns {Promise<Board>}
 */
export async function askEither(askServer, url, values) {
  if (!engine.inCharge && !isSolo()) return askServer();
  const served = engine.inCharge ? undefined : await fromServer(askServer);
  if (served || !copyOf(id)) {
    if (engine.inCharge) location.reload();
    else if (trouble) report("");
    return served ?? NO_BOARD;
  }
  try {
    await start(() => report(sentence("slow_start")));
    engine.inCharge = true;
    const { status, html = "" } = await askEngine(url, values, false);
    drawn = lastEntryOf(id);
    // Nothing else would notice that the server is back, or that the game has moved on there.
    if (Date.now() - lastLook > LOOK_EVERY_MS) {
      lastLook = Date.now();
      sync(id);
    }
    report("");
    return { status, html };
  } catch (error) {
    report(sentence(error instanceof EngineTrouble ? error.reason : "fault"), true);
    return NO_BOARD;
  }
}

/** @param {string} text */
function report(text, canRetry = false) {
  trouble = text;
  const retry = document.getElementById("engine-retry");
  if (retry) retry.hidden = !canRetry;
  draw();
}

function draw() {
  const [copy, line] = [copyOf(id), document.getElementById("engine-line")];
  if (!line) return;
  const refused = copy?.refused && `${sentence("refused")} ${copy.refused}`;
  const problem = trouble || refused || (atRisk() && wasReached(id) === false ? sentence("not_saved") : "");
  find("#game").toggleAttribute("data-on-phone", engine.inCharge);
  setText(line, problem);
  find("#engine-notice").hidden = !problem;
  find("#on-phone").hidden = !engine.inCharge || wasReached(id) === true;
}

syncs.addEventListener("change", () => {
  draw();
  if (engine.inCharge && drawn !== lastEntryOf(id)) lookAgain();
});
document.getElementById("engine-retry")?.addEventListener("click", () => {
  forgetFailure();
  lookAgain();
});

const opened = copyOf(id);
// A page from the server may not show the moves that were made here.
if (!engine.inCharge && opened && isAhead(opened)) setTimeout(lookAgain);
else if (isSolo() || location.pathname.endsWith("/review")) sync(id);
draw();
