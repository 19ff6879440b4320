// For what only the server can work out about the open game.

import { ask } from "../outbox/sync.js";
import { hasUnsent } from "./games.js";

/**
 * Makes a function to call at each draw. It asks again whenever `state` differs from the last time, once the
 * server has all of this phone's entries. Until the answer comes, `show` gets null.
 * @param {(answer: any) => void} show
 * @returns {(gameId: string, address: string, state: unknown) => Promise<void>}
 */
export function askWhenChanged(show) {
  let asked = "";
  return async (gameId, address, state) => {
    const question = hasUnsent(gameId) ? "" : `${address} ${state}`;
    if (question === asked) return;
    asked = question;
    show(null);
    if (!question) return;
    const { status, answer } = await ask(address);
    if (question !== asked) return;
    if (status === 200) show(answer);
    else asked = "";
  };
}
