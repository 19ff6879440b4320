// Notices when the server goes or comes back. A page that the phone kept starts without it.

import { serverAnswers } from "../../lib/reachable.js";

const LOOK_EVERY_MS = 5_000;
const PATIENCE_MS = 4_000;

/** Fires `change` when `isGone` does. */
export const server = Object.assign(new EventTarget(), {
  isGone: Boolean(document.documentElement.dataset.kept),
});

export async function lookForServer() {
  if (document.hidden) return;
  const isGone = !(await serverAnswers(PATIENCE_MS));
  if (isGone === server.isGone) return;
  server.isGone = isGone;
  server.dispatchEvent(new Event("change"));
}

for (const event of ["online", "offline"]) addEventListener(event, lookForServer);
setInterval(lookForServer, LOOK_EVERY_MS);
