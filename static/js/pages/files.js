// The import form has one source at a time: a file, or pasted text.

import { find, toast } from "../lib/dom.js";
import { words } from "../lib/words.js";

const form = find("#import");
const file = /** @type {HTMLInputElement} */ (find("#file"));
const text = /** @type {HTMLTextAreaElement} */ (find("#text"));
const name = find("#file-name");
const preview = find("#preview");

function showSource() {
  name.textContent = file.files?.[0]?.name ?? "";
  name.hidden = !name.textContent;
  preview.replaceChildren();
}

// While capturing, so that this comes before htmx sends the file.
form.addEventListener(
  "change",
  (event) => {
    if (event.target !== file) return;
    if ((file.files?.[0]?.size ?? 0) > Number(file.dataset.most)) {
      file.value = "";
      toast(words("too_large"));
    }
    if (file.value) {
      text.value = "";
      find("#paste").removeAttribute("open");
    } else event.stopPropagation();
    showSource();
  },
  true,
);

function dropFile() {
  file.value = "";
  showSource();
}

text.addEventListener("input", dropFile);
// Otherwise the same file, chosen again after a correction, would not count as a change.
file.addEventListener("click", dropFile);

// A new preview is brought into view and read out. An answer leaves the focus where it is.
preview.addEventListener("htmx:afterSettle", () => {
  if (preview.contains(document.activeElement)) return;
  const verdict = find("#verdict");
  verdict.focus({ preventScroll: true });
  verdict.scrollIntoView();
});
