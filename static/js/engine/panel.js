// `Keep on this phone`: fetches the engine, starts it once, and says how things stand.

import { find, findAll, setText } from "../lib/dom.js";
import { installed } from "../pages/app.js";
import { refreshKeptPages } from "../pages/offline/worker.js";
import { forgetFailure, hasSnapshot, lastFailure, start, stop } from "./client.js";
import { download, EngineTrouble, isKept, isWanted, listing, remove } from "./files.js";
import { sentence } from "./sentences.js";
import { fetchLatest } from "./sync.js";

const panel = find("#engine");
const progress = /** @type {HTMLProgressElement} */ (find("progress", panel));

/** @param {"offer" | "insecure" | "busy" | "ready" | "stopped"} state @param {string} [line] */
function show(state, line = "") {
  const focused = panel.contains(document.activeElement);
  for (const part of findAll("[data-when]", panel)) part.hidden = !part.dataset.when?.includes(state);
  setText(find("#engine-line"), line && sentence(line));
  panel.dataset.state = state;
  if (focused) find("h2:not([hidden])", panel).focus({ preventScroll: true });
  panel.dispatchEvent(new Event("change"));
}

async function keep() {
  show("busy", "fetching");
  progress.value = 0;
  navigator.storage?.persist?.().catch(() => {});
  try {
    if (typeof WebAssembly === "undefined") throw new EngineTrouble("unable");
    const listed = await listing(true);
    if (!listed) throw new EngineTrouble("cut_short");
    await download(listed, (fraction) => {
      progress.value = fraction;
    });
    await warmUp();
  } catch (error) {
    show("stopped", error instanceof EngineTrouble ? error.reason : "fault");
  }
}

/** `Ready` is said only of an engine that has started, with the pages and games that go with it. */
async function warmUp() {
  show("busy", "slow_start");
  progress.removeAttribute("value");
  const [pagesKept] = await Promise.all([refreshKeptPages(), fetchLatest()]);
  if (!pagesKept && !(await caches.match("/offline/practice"))) throw new EngineTrouble("cut_short");
  await start().finally(stop);
  show("ready", (await hasSnapshot()) ? "" : "no_room_for_snapshot");
}

async function check() {
  if (!navigator.serviceWorker?.controller && !(await installed)) return show("insecure");
  if (!isWanted()) return show("offer");
  if (!(await isKept())) await refreshKeptPages();
  if (!(await isKept())) return show("stopped", "missing");
  const failure = lastFailure();
  if (failure) return show("stopped", failure);
  if (!(await hasSnapshot())) return warmUp();
  show("ready");
}

find("#engine-keep").onclick = () => {
  forgetFailure();
  keep();
};
find("#engine-remove").onclick = () => remove().then(() => show("offer"));
check().catch((error) => show("stopped", error instanceof EngineTrouble ? error.reason : "fault"));
