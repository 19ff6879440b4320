// The puzzle of the day with no server: who may answer, and the answers that wait to be sent.

import { findAll } from "../lib/dom.js";
import { forget, keysFrom, recall, remember } from "../lib/storage.js";

const WAITING = "puzzle-answer:";
const SOLVERS = "puzzle-solvers";
const TRY_LATER = [408, 429];

/** @typedef {{player: string, name: string, day?: string, result?: string}} Solver With their latest result. */

/** @returns {Solver[]} */
export const keptSolvers = () => recall(SOLVERS) ?? [];

/** @param {ParentNode} page The server's list of puzzles. */
export function keepSolvers(page) {
  const solvers = findAll("[data-player]", page).map(({ dataset }) => ({ ...dataset }));
  remember(SOLVERS, solvers);
}

/** So that the names are there even if this phone has never opened the puzzles. */
export async function fetchSolvers() {
  const response = await fetch("/puzzles").catch(() => null);
  if (response?.ok) keepSolvers(new DOMParser().parseFromString(await response.text(), "text/html"));
}

/** Only a player's first answer of a day counts. @param {Record<string, string | undefined>} given */
export function keepAnswer({ day, player, answer, result }) {
  const key = `${WAITING}${day}:${player}`;
  if (!recall(key)) remember(key, { day, player, answer });
  const solvers = keptSolvers().map((solver) =>
    solver.player === player && solver.day !== day ? { ...solver, day, result } : solver,
  );
  remember(SOLVERS, solvers);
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
