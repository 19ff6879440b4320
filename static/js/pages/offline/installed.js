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

// The puzzles' own pages send these too, and show the results.
if (keysFrom("puzzle-answer:").length && pathname !== "/puzzles") {
  import("../../practice/daily-answers.js").then(({ sendAnswers }) => sendAnswers());
}

const hasEngine = Boolean(recall("engine"));
if (hasEngine && /^\/(offline\/)?(practice|puzzles)/.test(pathname)) import("../../engine/forms.js");
if (hasEngine || keysFrom("practice:").length) {
  import("../../engine/sync.js").then(async ({ sendAll, fetchLatest }) => {
    await sendAll();
    if (hasEngine && ["/", "/practice", "/offline/ready"].includes(pathname)) fetchLatest();
  });
}
