// Starts the engine's worker, from a memory snapshot when there is one, and puts requests to it.

import { forget, recall, remember } from "../lib/storage.js";
import { CODE_CACHE, EngineTrouble, listing, missingFrom } from "./files.js";

/**
 * @typedef {{runtime: string, code: string, snapshot: string | null}} Addresses
 * @typedef {object} Answer Made by companion/practice/phone/.
 * @property {number} status
 * @property {string} [html]
 * @property {string} [error]
 * @property {string} [location]
 * @property {string} [preferences]
 * @property {Pick<import("./copies.js").Copy, "kind" | "setup" | "players">} [dealt] A new game.
 * @property {import("./copies.js").Move[]} [added]
 * @property {boolean} [canAdvance] A bot is to move, or the cards are to be shuffled.
 * @property {boolean} [over]
 * @property {string} [summary]
 */

const FAILED = "engine:failed";
const LONGEST_START_MS = 180_000;

/** @type {Promise<Worker> | undefined} */
let running;

/** Why the last start did not finish, if it did not. @returns {"crashed" | "unable" | null} */
export const lastFailure = () => recall(FAILED);

/** For when the player asks to try again. */
export function forgetFailure() {
  forget(FAILED);
  running = undefined;
}

/** @param {Worker} worker @param {unknown} message @returns {Promise<any>} */
function post(worker, message) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.result);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(message, [port2]);
  });
}

/** @param {Addresses} addresses */
async function launch(addresses) {
  const worker = new Worker(new URL("python.js", import.meta.url), { type: "module" });
  try {
    const tooLong = new Promise((_, reject) =>
      setTimeout(reject, LONGEST_START_MS, "The start took too long"),
    );
    return { worker, snapshot: await Promise.race([post(worker, addresses), tooLong]) };
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

async function addresses() {
  const listed = await listing();
  if (!listed || (await missingFrom(listed)).length) throw new EngineTrouble("missing");
  const code = listed.files.find(({ cache }) => cache === CODE_CACHE)?.url ?? "";
  const runtime = new URL(".", new URL(listed.files[0].url, location.href)).href;
  return { runtime, code, snapshot: `${code}?snapshot` };
}

/** Whether the next start will be a quick one. */
export async function hasSnapshot() {
  return Boolean(await caches.match((await addresses()).snapshot));
}

/** @param {() => void} slowly Called if Python must start from nothing, which takes several seconds. */
async function begin(slowly) {
  const where = await addresses();
  const failure = lastFailure();
  if (failure) throw new EngineTrouble(failure);
  const cache = await caches.open(CODE_CACHE);
  // Some versions of iOS end the whole tab. That leaves this mark, where leaving the page does not.
  const mark = () => (document.hidden ? forget(FAILED) : remember(FAILED, "crashed"));
  const finished = new AbortController();
  document.addEventListener("visibilitychange", mark, { signal: finished.signal });
  addEventListener("pagehide", () => forget(FAILED), { signal: finished.signal });
  mark();
  try {
    let started = (await cache.match(where.snapshot)) && (await launch(where).catch(() => undefined));
    if (!started) {
      slowly();
      await cache.delete(where.snapshot);
      started = await launch({ ...where, snapshot: null });
      // With no room for it, every start is slow but nothing else is lost.
      if (started.snapshot) await cache.put(where.snapshot, new Response(started.snapshot)).catch(() => {});
    }
    forget(FAILED);
    return started.worker;
  } catch (cause) {
    remember(FAILED, "unable");
    throw new EngineTrouble("unable", cause);
  } finally {
    finished.abort();
  }
}

/** Rejects with an `EngineTrouble`. */
export function start(slowly = () => {}) {
  running ??= begin(slowly);
  return running;
}

/** Gives the worker's memory back. */
export async function stop() {
  const stopping = running;
  running = undefined;
  (await stopping?.catch(() => undefined))?.terminate();
}

/** @param {object} request @returns {Promise<Answer>} */
export async function askPython(request) {
  const text = JSON.stringify({ ...request, language: document.documentElement.lang });
  return JSON.parse(await post(await start(), text));
}
