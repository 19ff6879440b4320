// What every page does.

import { keysFrom, recall } from "../lib/storage.js";

// A page brought back from the browser's memory would show an old state.
addEventListener("pageshow", (event) => {
  if (event.persisted && !document.querySelector("[data-stays-current]")) location.reload();
});

// Entries left waiting by a closed table go as soon as any page is open.
if (keysFrom("waiting:").length || keysFrom("game:").some((key) => recall(key)?.unsent)) {
  import("../table/outbox/sync.js").then(({ syncAll }) => syncAll());
}

/** Browsers offer this only over HTTPS and on localhost. */
async function install() {
  await navigator.serviceWorker.register("/service-worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage("refresh");
  return true;
}

/** The app works without it, only not offline. */
export const installed = install().catch(() => false);

// The worker says so when a form could not be sent.
navigator.serviceWorker?.addEventListener("message", async ({ data }) => {
  const [{ toast }, { words }] = await Promise.all([import("../lib/dom.js"), import("../lib/words.js")]);
  toast(words(data));
});
