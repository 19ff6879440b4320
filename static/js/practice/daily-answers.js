// Answers to the puzzle of the day wait on the phone until the server has them.

import { forget, keysFrom, recall, remember } from "../lib/storage.js";

const WAITING = "puzzle-answer:";
const TRY_LATER = [408, 429];

/** @param {{day: string, player: string, answer: string}} given */
export function keepAnswer(given) {
  const key = `${WAITING}${given.day}:${given.player}`;
  if (!recall(key)) remember(key, given);
}

/**
 * The server keeps only a player's first answer, so sending one twice does no harm.
 * @param {(day: string, results: string) => void} [show] Is given the family's results, as HTML.
 */
export async function sendAnswers(show) {
  for (const key of keysFrom(WAITING)) {
    const { day, player, answer } = recall(key) ?? {};
    const address = `/puzzles/results/${encodeURIComponent(player)}`;
    const body = new URLSearchParams({ day, answer });
    const response = await fetch(address, { method: "POST", body }).catch(() => null);
    if (!response || response.status >= 500 || TRY_LATER.includes(response.status)) return;
    forget(key);
    if (response.ok) show?.(day, await response.text());
  }
}
