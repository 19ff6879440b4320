// What every page does where the app can be kept on the phone.

import { toast } from "../../lib/dom.js";
import { keysFrom, recall, remember } from "../../lib/storage.js";

const ASK_AGAIN_MS = 24 * 60 * 60 * 1000;
const { pathname } = location;

// The service worker says so when a form could not be sent.
navigator.serviceWorker.addEventListener("message", async ({ data }) => {
  toast((await import("../../lib/words.js")).words(data));
});

// Unless it agrees to this, a browser may clear the storage of a site. Firefox asks the player, so ask seldom.
if (Math.abs(Date.now() - recall("asked-to-persist")) > ASK_AGAIN_MS) {
  remember("asked-to-persist", Date.now());
  navigator.storage?.persist?.().catch(() => {});
}

if (document.documentElement.dataset.kept && document.querySelector(".if-kept")) import("./kept.js");

const hasEngine = Boolean(recall("engine"));
const keepsUp = hasEngine && ["/", "/practice", "/offline/ready"].includes(pathname);
if (hasEngine && /^\/(offline\/)?(practice|puzzles)/.test(pathname)) import("../../engine/forms.js");
if (hasEngine || keysFrom("practice:").length) {
  import("../../engine/sync.js").then(async ({ sendAll, fetchLatest }) => {
    await sendAll();
    if (keepsUp) fetchLatest();
  });
}
// The puzzles' own pages do this themselves, and show the results.
if (keepsUp || (keysFrom("puzzle-answer:").length && pathname !== "/puzzles")) {
  import("../../practice/daily-answers.js").then(async ({ sendAnswers, fetchSolvers }) => {
    await sendAnswers();
    if (keepsUp) fetchSolvers();
  });
}
