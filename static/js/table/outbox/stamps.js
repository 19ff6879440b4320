// The ids and times that a phone puts on what it makes.

/** Plain HTTP has no `randomUUID`. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The time on the wall with its offset, so that a game is filed under the day on which it was played. */
export function wallTime() {
  const now = new Date();
  const ahead = -now.getTimezoneOffset();
  const wall = new Date(now.getTime() + ahead * 60_000).toISOString().slice(0, 23);
  const offset = new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16);
  return `${wall}${ahead < 0 ? "-" : "+"}${offset}`;
}
