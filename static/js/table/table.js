// What every real table does: keep the game, send its entries, and draw again whenever anything changes.

import { afterFrame, find, findAll, pageData, setText } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { follow } from "../lib/stream.js";
import { words } from "../lib/words.js";
import { keepAwake } from "./awake.js";
import { drawConnection } from "./connection.js";
import { readLog } from "./log.js";
import { drawMenu } from "./menu.js";
import { adopt, keptGame } from "./outbox/games.js";
import { enqueue, waitingIn } from "./outbox/outbox.js";
import { newId, wallTime } from "./outbox/stamps.js";
import { ask, idle, sync, syncs, troubleWith } from "./outbox/sync.js";
import { askAboutRefusals } from "./refusals.js";
import { followRematches, rematch } from "./rematch.js";
import { on, setControls, showView } from "./views.js";

/**
 * @typedef {import("./outbox/outbox.js").Body} Body
 * @typedef {import("./outbox/games.js").Game} Game
 * @typedef {object} Drawn
 * @property {string} view
 * @property {boolean} over
 * @property {string} summary For Home to show while the server cannot.
 * @property {number[]} seated The seats at the table now, clockwise.
 * @property {number} opener The seat that dealt or played first.
 * @typedef {object} Screen What one kind of game adds.
 * @property {() => Drawn} draw
 * @property {(body: Body) => string} describe
 * @property {(body: Body) => string | null} cellOf Equal for entries that replace each other.
 * @property {(body: Body) => {cell: string, mine: string, theirs: string, insist: Body}} clash
 */

const [, , , gameId, mode] = location.pathname.split("/");

export class Table {
  /** @param {Game} game @param {(table: Table) => Screen} makeScreen */
  constructor(game, makeScreen) {
    this.game = game;
    this.log = readLog(game);
    this.scorer = game.scorer && mode !== "screen";
    /** @type {Drawn | undefined} */
    this.drawn = undefined;
    this.screen = makeScreen(this);
  }

  /** The seat whose hands this phone enters, if it has claimed one. @returns {number | null} */
  get claim() {
    return recall(`claim:${gameId}`);
  }

  /** @param {number} seat */
  fullName(seat) {
    return this.log.players[seat]?.name ?? "?";
  }

  /** Short enough for a sentence that must fit the screen. The end stays, since it tells Ana from Ana 2. @param {number} seat */
  name(seat) {
    const letters = [...this.fullName(seat)];
    return (letters.length > 14 ? [...letters.slice(0, 9), "…", ...letters.slice(-3)] : letters).join("");
  }

  /** Into the outbox. The caller draws, once it has settled its own view. @param {Body} body @param {import("./outbox/outbox.js").Player} [player] */
  record(body, player) {
    if (!this.scorer) return;
    enqueue(gameId, { id: newId(), body, at: wallTime(), claim: this.claim, player });
    this.log = readLog(this.game);
    // Starting a request takes time, so the tap is drawn first.
    afterFrame("send", () => sync(gameId));
  }

  /** @param {Body} body @param {import("./outbox/outbox.js").Player} [player] */
  enter(body, player) {
    this.record(body, player);
    this.draw();
  }

  /** This phone's last entry, never another phone's. A written-down result has no way back, so it stays. */
  get undoable() {
    const last = this.log.lines.findLast((line) => line.mine);
    return last?.body.kind === "result" ? undefined : last;
  }

  /** @param {Body} body */
  describe(body) {
    const shared = ["abandon", "resume", "undo"].includes(body.kind);
    return shared ? words(`did_${body.kind}`) : this.screen.describe(body);
  }

  draw() {
    this.game = keptGame(gameId) ?? this.game;
    const waiting = waitingIn(gameId);
    this.log = readLog(this.game, waiting);
    this.drawn = this.screen.draw();
    const last = this.undoable;
    setControls("undo", { disabled: !last });
    for (const label of findAll(".undoes")) setText(label, last ? this.describe(last.body) : "");
    drawConnection(waiting.length, troubleWith(gameId));
    showView(this.drawn.view);
    keepAwake(!this.drawn.over);
    const { summary, over } = this.drawn;
    setControls("resume", { hidden: !this.log.abandoned });
    setControls("rematch", { hidden: !this.game.member });
    afterFrame("table", () => {
      drawMenu(this);
      remember(`summary:${gameId}`, { summary, over });
    });
    askAboutRefusals(this, waiting);
  }
}

/** The page's own copy of the game, or else this phone's, or else the server's. @returns {Promise<Game | null>} */
async function loadGame() {
  let served = pageData("game");
  if (!served && !keptGame(gameId)) {
    const { answer } = await ask(`/games/${gameId}/snapshot`);
    if (answer.id) served = answer;
    else setText(find("#missing"), answer.error ?? words("unreachable"));
  }
  if (served) adopt(served);
  return keptGame(gameId);
}

/** @param {(table: Table) => Screen} makeScreen */
export async function openTable(makeScreen) {
  const game = await loadGame();
  if (!game) return showView("missing");
  const table = new Table(game, makeScreen);
  document.body.classList.toggle("watching", !table.scorer);
  document.body.classList.toggle("big-screen", mode === "screen");
  for (const link of findAll("[data-href]")) {
    link.setAttribute("href", link.dataset.href?.replaceAll("{id}", gameId) ?? "");
  }
  on("undo", () => table.undoable && table.enter({ kind: "undo", of: table.undoable.id }));
  on("rematch", () => rematch(table));
  table.draw();
  if (location.hash === "#rematch") {
    history.replaceState(null, "", location.pathname);
    if (table.drawn?.over && game.member) rematch(table);
  }
  if (mode === "screen" && game.member) followRematches(table);
  syncs.addEventListener("change", () => table.draw());
  addEventListener("storage", ({ key }) => key?.includes(gameId) && !key.includes("summary") && table.draw());
  document.addEventListener("close", () => table.draw(), true);
  follow(gameId, async (seq) => {
    await idle(gameId); // The answer to this phone's own entry often has the news already.
    // What is waiting may have been left by a tab that has since closed.
    const unsent = waitingIn(gameId).some((entry) => !entry.refused);
    if (seq !== table.game.entries.length || unsent || troubleWith(gameId)) sync(gameId);
  });
  sync(gameId);
}
