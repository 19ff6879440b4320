// htmx swaps nothing when a request fails, so say why.

import { toast } from "./dom.js";
import { words } from "./words.js";

document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = /** @type {CustomEvent} */ (event).detail;
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(ours ? xhr.responseText : words("unreachable"));
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => toast(words("unreachable")));
}
