// Makes a grid of buttons one Tab stop. The arrows follow the screen, whichever way the grid is laid out.

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement[]} keys */
export function moveByArrows(keys) {
  /** @param {HTMLElement} current */
  function stopAt(current) {
    for (const key of keys) key.tabIndex = key === current ? 0 : -1;
  }

  stopAt(keys[0]);
  for (const key of keys) {
    key.addEventListener("focus", () => stopAt(key));
    key.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      const [across, down] = STEPS[event.key];
      const from = key.getBoundingClientRect();
      const x = from.x + from.width / 2 + across * (from.width / 2 + 16);
      const y = from.y + from.height / 2 + down * (from.height / 2 + 16);
      /** @param {HTMLElement} other */
      const distance = (other) => {
        const { left, right, top, bottom } = other.getBoundingClientRect();
        return Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
      };
      keys.reduce((best, other) => (distance(other) < distance(best) ? other : best)).focus();
    });
  }
}
