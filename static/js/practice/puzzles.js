// Remembers how far this phone has got with the puzzles, and sends each player's answer to the daily one.

import { findAll } from "../lib/dom.js";
import { forget, keysFrom, recall, remember } from "../lib/storage.js";

const WAITING = "puzzle-answer:";
const SOLVERS = "puzzle-solvers";
const TRY_LATER = [408, 429];

const [puzzle] = /** @type {HTMLFormElement[]} */ (findAll("#puzzle[data-answer]"));
const [daily] = findAll("#daily");

if (puzzle) noteAnswer(puzzle);
if (daily) showProgress(daily.dataset.today ?? "");
sendAnswers();
addEventListener("online", sendAnswers);

/** @param {HTMLFormElement} form */
function noteAnswer(form) {
  const { day, player, kind, level, number } = Object.fromEntries(new FormData(form));
  if (kind) {
    const passed = "passed" in form.dataset || recall(`puzzle:${kind}:${level}`)?.passed;
    remember(`puzzle:${kind}:${level}`, { next: Number(number) + 1, passed });
  } else if (player && !recall(`${WAITING}${day}:${player}`)) {
    remember(`${WAITING}${day}:${player}`, { day, player, answer: form.dataset.answer });
  }
}

/** @param {string} today The day that the page was made for. */
function showProgress(today) {
  const now = new Date();
  const ownDay = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  if (ownDay !== today && !location.search) location.replace(`?today=${ownDay}`);
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(".levels a"))) {
    const progress = recall(`puzzle:${link.dataset.kind}:${link.dataset.level}`);
    if (progress) link.search += `&number=${progress.next}`;
    for (const crown of findAll(".crowned", link)) crown.hidden = !progress?.passed;
  }
  const [kept] = findAll("#kept-solvers");
  if (kept) listKeptSolvers(kept, today);
  else
    remember(
      SOLVERS,
      findAll("[data-player]").map(({ dataset }) => ({ ...dataset })),
    );
}

/** @param {HTMLElement} list @param {string} day */
function listKeptSolvers(list, day) {
  for (const { player, name } of recall(SOLVERS) ?? []) {
    if (recall(`${WAITING}${day}:${player}`)) continue;
    const link = Object.assign(document.createElement("a"), { textContent: name });
    link.href = `/puzzles?${new URLSearchParams({ day, player })}`;
    list.appendChild(document.createElement("li")).append(link);
  }
}

/** The server keeps only a player's first answer, so sending one twice does no harm. */
async function sendAnswers() {
  for (const key of keysFrom(WAITING)) {
    const { day, player, answer } = recall(key) ?? {};
    const address = `/puzzles/results/${encodeURIComponent(player)}`;
    const body = new URLSearchParams({ day, answer });
    const response = await fetch(address, { method: "POST", body }).catch(() => null);
    if (!response || response.status >= 500 || TRY_LATER.includes(response.status)) return;
    forget(key);
    const [family] = findAll("#family");
    if (response.ok && family && day === daily.dataset.today) family.innerHTML = await response.text();
  }
}
