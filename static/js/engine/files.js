// The engine's files on this phone: whether they are all here, fetching them, and removing them.

import { forget, recall, remember } from "../lib/storage.js";

/**
 * @typedef {{url: string, size: number, cache: string}} File
 * @typedef {{files: File[], download: number, group: string | null}} Listing
 */

const LISTING = "/offline/engine";
export const CODE_CACHE = "engine-code";
const CACHES = ["engine-runtime", CODE_CACHE];
const STALLED_MS = 30_000;

/** Something that stops the engine. `reason` names its sentence in offline/_sentences.html. */
export class EngineTrouble extends Error {
  /** @param {"cut_short" | "full" | "missing" | "unable" | "crashed"} reason @param {unknown} [cause] */
  constructor(reason, cause) {
    super(`The engine is stopped (${reason}): ${cause}`);
    this.reason = reason;
  }
}

/** Whether the player has asked for the engine. The browser may have cleared its files since. */
export const isWanted = () => Boolean(recall("engine"));

/** The list of the engine's files: the cached one, unless `fresh` is asked for. @returns {Promise<Listing | undefined>} */
export async function listing(fresh = false) {
  const served = () => fetch(LISTING).catch(() => undefined);
  const kept = () => self.caches?.match(LISTING, { ignoreVary: true });
  const first = await (fresh ? served() : kept());
  const response = first?.ok ? first : await (fresh ? kept() : served());
  return response?.ok ? response.json() : undefined;
}

/** @param {Listing} listed */
export async function missingFrom({ files }) {
  const found = await Promise.all(files.map(({ url }) => self.caches?.match(url)));
  return files.filter((_, index) => !found[index]);
}

export async function isKept() {
  const listed = isWanted() && (await listing());
  return Boolean(listed) && !(await missingFrom(/** @type {Listing} */ (listed))).length;
}

/**
 * Fetches what is missing. Only a whole file is kept, so another try carries on from the last of those.
 * @param {Listing} listed
 * @param {(fraction: number) => void} progress
 */
export async function download(listed, progress) {
  /** @param {File[]} files */
  const weigh = (files) => files.reduce((sum, { size }) => sum + size, 0);
  const missing = await missingFrom(listed);
  const whole = weigh(listed.files);
  let done = whole - weigh(missing);
  remember("engine", true);
  for (const file of missing) {
    const response = await fetchWhole(file, (bytes) => {
      done += bytes;
      progress(done / whole);
    }).catch((cause) => Promise.reject(new EngineTrouble("cut_short", cause)));
    try {
      await (await caches.open(file.cache)).put(file.url, response);
    } catch (cause) {
      throw new EngineTrouble("full", cause);
    }
  }
}

/** @param {File} file @param {(bytes: number) => void} received */
async function fetchWhole({ url, size }, received) {
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), STALLED_MS);
  let timer = watch();
  const response = await fetch(url, { signal: stop.signal });
  const reader = response.body?.getReader();
  const chunks = [];
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    chunks.push(chunk.value);
    received(chunk.value.length);
    clearTimeout(timer);
    timer = watch();
  }
  const content = new Blob(chunks);
  if (!response.ok || content.size !== size)
    throw new Error(`${url} came as ${content.size} of ${size} bytes`);
  return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

/** Games and their waiting moves stay, and are still sent. */
export async function remove() {
  forget("engine");
  forget("engine:failed");
  await Promise.all(CACHES.map((name) => caches.delete(name)));
}
