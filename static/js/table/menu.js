// The menu that every table has.

import { find, repeat, setText } from "../lib/dom.js";
import { remember } from "../lib/storage.js";
import { waitingIn } from "./outbox/outbox.js";
import { closeDialogs, on, openDialog, setControls } from "./views.js";

/** @param {HTMLSelectElement} select @param {import("./table.js").Table} table @param {number[]} seats */
export function listSeats(select, table, seats) {
  repeat(select, "option", seats, (option, seat) => {
    option.setAttribute("value", String(seat));
    setText(option, table.fullName(seat));
  });
}

/** @param {import("./table.js").Table} table */
export function drawMenu(table) {
  const { over = false, seated = [] } = table.drawn ?? {};
  on("menu", () => openDialog("menu"));
  for (const kind of ["abandon", "resume"]) {
    on(kind, () => {
      closeDialogs();
      table.enter({ kind });
    });
  }
  setControls("abandon", { hidden: over });
  setControls("save", { hidden: !table.game.unsent && !waitingIn(table.game.id).length });
  on("save", () => saveAsFile(table.game));

  const claim = /** @type {HTMLSelectElement} */ (find("#claim"));
  listSeats(claim, table, seated);
  claim.value = String(table.claim ?? "");
  claim.onchange = () => {
    remember(`claim:${table.game.id}`, claim.value ? Number(claim.value) : null);
    table.draw();
  };
}

/** For when the server's address has changed and this outbox can no longer reach it. @param {import("./outbox/games.js").Game} game */
function saveAsFile({ id, kind, at, setup, players, entries: stored }) {
  const entries = [
    ...stored.map(({ id, body }) => ({
      id,
      body,
      player: body.kind === "join" ? players[body.seat] : undefined,
    })),
    ...waitingIn(id).map(({ id, body, at, claim, player }) => ({ id, body, at, claim, player })),
  ];
  const game = { id, kind, at, setup, players: players.slice(0, setup.seats) };
  const text = JSON.stringify({ format: "table-companion-waiting", version: 1, game, entries });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `${kind}-${at.slice(0, 10)}.json`;
  link.click();
}
