// Long names, for sentences that must fit the screen.

/** Room for a whole name in a headline, which may wrap. */
export const HEADLINE = 16;

/**
 * The first word if that tells the players apart. A name that must be cut keeps its end where only that does.
 * @param {string} name @param {string[]} others @param {number} room In letters.
 */
export function shortName(name, others, room) {
  const letters = [...name];
  if (letters.length <= room + 2) return name;
  const isOwn = (/** @type {string} */ start) => !others.some((other) => other.startsWith(start));
  const [first] = name.split(" ");
  if (first.length > 2 && first.length <= room + 2 && isOwn(first)) return first;
  const start = letters.slice(0, room).join("").trim();
  return isOwn(start) ? `${start}…` : [...letters.slice(0, room - 3), "…", ...letters.slice(-3)].join("");
}
