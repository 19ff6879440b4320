// A double tap must record one thing, so controls rest for a moment after they act or appear.

const REST_MS = 500;

/** @type {WeakMap<Element, number>} */
const turns = new WeakMap();
let turn = 0;

/** Not `disabled`, which would drop the keyboard's focus. @param {Element[]} controls */
function restEach(controls) {
  const mine = ++turn;
  for (const control of controls) {
    turns.set(control, mine);
    control.setAttribute("aria-disabled", "true");
  }
  setTimeout(() => {
    for (const control of controls) if (turns.get(control) === mine) control.removeAttribute("aria-disabled");
  }, REST_MS);
}

/** For when the view changes under the thumb. */
export function restAll() {
  restEach([...document.querySelectorAll("button, a")].filter((control) => !control.closest("[hidden]")));
}

document.addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, a");
    if (control?.getAttribute("aria-disabled")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (control?.closest("[data-rests]")) {
      restEach([control]);
    }
  },
  true,
);
