// Remembers how far this phone has got with the puzzles, and lists who has tried the daily one.

import { fill, find, findAll } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { keepAnswer, keepSolvers, keptSolvers, sendAnswers } from "./daily-answers.js";

const [puzzle] = /** @type {HTMLFormElement[]} */ (findAll("#puzzle[data-answer]"));
const today = document.getElementById("daily")?.dataset.today;

if (puzzle) noteAnswer(puzzle);
if (today) showProgress(today);
sendAnswers(showResults);
addEventListener("online", () => sendAnswers(showResults));

/** @param {HTMLFormElement} form */
function noteAnswer(form) {
  const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const { day, player, kind, level, number } = fields;
  const { answer, result } = form.dataset;
  if (kind) {
    const passed = "passed" in form.dataset || recall(`puzzle:${kind}:${level}`)?.passed;
    remember(`puzzle:${kind}:${level}`, { next: Number(number) + 1, passed });
  } else if (player) {
    keepAnswer({ day, player, answer, result });
  }
}

/** @param {string} day The day that the page was made for. */
function showProgress(day) {
  const now = new Date();
  const ownDay = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  if (ownDay !== day && !location.search) location.replace(`?today=${ownDay}`);
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(".levels a"))) {
    const progress = recall(`puzzle:${link.dataset.kind}:${link.dataset.level}`);
    if (progress) link.search += `&number=${progress.next}`;
    for (const crown of findAll(".crowned", link)) crown.hidden = !progress?.passed;
  }
  const list = document.getElementById("kept-solvers");
  if (list) list.append(...keptSolvers().map((solver) => keptRow(solver, day)));
  else keepSolvers(document);
}

/** @param {import("./daily-answers.js").Solver} solver @param {string} day */
function keptRow({ player, name, ...latest }, day) {
  const look = latest.day === day ? latest.result : "untried";
  const template = /** @type {HTMLTemplateElement} */ (find(`#solver-${look}`));
  const row = /** @type {HTMLElement} */ (find("li", template.content).cloneNode(true));
  fill(row, { name });
  row.querySelector("a")?.setAttribute("href", `/puzzles?${new URLSearchParams({ day, player })}`);
  return row;
}

/** @param {string} day @param {string} results */
function showResults(day, results) {
  const family = document.getElementById("family");
  if (!family || day !== today) return;
  family.innerHTML = results;
  keepSolvers(family);
}
