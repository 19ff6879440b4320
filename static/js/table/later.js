// Loads the parts of a table that can wait, so that they do not hold up its first draw on poor Wi-Fi.

import { toast } from "../lib/dom.js";
import { words } from "../lib/words.js";
import { syncs } from "./outbox/sync.js";

const QUIET_MS = 2_000;

/**
 * Loads a module after the first tap, or after a quiet moment, or when it is first needed.
 * @template T
 * @param {() => Promise<T>} load
 */
export function later(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  function begin() {
    // A browser never retries an import that failed, so first see that files can be had at all.
    loading ??= fetch(new URL("background.js", import.meta.url)).then(load);
    loading.catch(() => {
      loading = undefined;
      syncs.addEventListener("change", begin, { once: true });
    });
    return loading;
  }
  setTimeout(begin, QUIET_MS);
  addEventListener("click", () => requestAnimationFrame(() => setTimeout(begin)), { once: true });
  return {
    begin,
    /** @param {(loaded: T) => unknown} act */
    use: (act) => begin().then(act, () => toast(words("unreachable"))),
  };
}
