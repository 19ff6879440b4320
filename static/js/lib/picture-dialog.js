// Offers the result as a picture. Plain HTTP has no share sheet, so saving and pressing on it work everywhere.

import { find } from "../../lib/dom.js";
import { drawPicture } from "./picture.js";

const card = find("#result");
/** @type {HTMLDialogElement} */
const dialog = find("#picture");

/** @param {Blob} picture */
function offer(picture) {
  const file = new File([picture], card.dataset.file ?? "", { type: picture.type });
  const image = /** @type {HTMLImageElement} */ (find("img", dialog));
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(file);
  Object.assign(find("#save-picture"), { href: image.src, download: file.name });
  const send = find("#send-picture");
  send.hidden = !navigator.canShare?.({ files: [file] });
  // Closing the share sheet counts as a failure, and the picture is still there to save.
  send.onclick = () => navigator.share({ files: [file] }).catch(() => {});
  if (!dialog.open) dialog.showModal();
}

document.querySelector("#share")?.addEventListener("click", () => {
  drawPicture(card).toBlob((picture) => picture && offer(picture));
});
