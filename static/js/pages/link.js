// Copies and sends the link under a QR code.

import { find, findAll, toast } from "../lib/dom.js";

/** @param {HTMLElement} button @returns {HTMLInputElement} */
function fieldBeside(button) {
  return find("input", button.parentElement ?? document);
}

/** Plain HTTP has no clipboard API, but it can still copy what is selected. @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  if (document.execCommand("copy")) return;
  await navigator.clipboard.writeText(field.value);
}

// One listener for the page, since a live update may bring new links.
document.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("button");
  if (button?.dataset.copyLink) {
    const { copyLink, failed = "" } = button.dataset;
    copy(fieldBeside(button)).then(
      () => toast(copyLink),
      () => toast(failed),
    );
  } else if (button?.hasAttribute("data-send-link")) {
    // Closing the phone's share sheet counts as a failure, and needs no answer.
    navigator.share({ url: fieldBeside(button).value }).catch(() => {});
  }
});

for (const button of findAll("[data-send-link]")) button.hidden = !("share" in navigator);
