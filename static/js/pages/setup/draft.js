// A set-up outlasts a reload and a visit to the rules page. A later one starts empty.

import { find } from "../../lib/dom.js";
import { forget, recall, remember } from "../../lib/storage.js";

/** The draft that was left here, if any. @param {string} name @returns {any} */
export function takeDraft(name) {
  const key = `draft:${name}`;
  // A browser also keeps the state when the same address is asked for afresh.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const draft = (visit?.type === "navigate" ? null : history.state) ?? recall(key);
  forget(key);
  // The way back from the rules is a new visit, with no history of its own.
  find("#rules").onclick = () => remember(key, history.state);
  return draft;
}

/** @param {object} draft */
export function keepDraft(draft) {
  history.replaceState(draft, "");
}
