// The card picker. A tap shows at once and blanks the score, which only an answer for these cards restores.

import { find, findAll, setText } from "../../lib/dom.js";
import { moveByArrows } from "./arrows.js";
import { asker } from "./asker.js";

/**
 * @param {HTMLElement} root
 * @param {string[]} cards
 * @param {(cards: string[]) => void} changed
 */
export function startCounter(root, cards, changed) {
  const page = /** @type {Record<string, string>} */ (root.dataset);
  const keys = new Map(findAll("[data-card]", root).map((key) => [key.dataset.card ?? "", key]));
  const [laid, sentence] = [find(".counter-laid", root), find(".counter-sentence", root)];
  const [undo, remove, clear, enter] = /** @type {HTMLButtonElement[]} */ (
    findAll(".counter-tools button", root)
  );
  const server = asker(page.address, heard);
  /** @type {string[][]} */
  const earlier = [];
  /** @type {number | null} */
  let score = null;
  let verdict = "";
  let refusal = "";
  let removing = false;

  /** @param {string} card */
  const copiesOf = (card) => cards.filter((held) => held === card).length;

  /** @param {import("./asker.js").Answer | null} answer */
  function heard(answer) {
    if (answer && "score" in answer) {
      ({ score, verdict } = answer);
      laid.innerHTML = answer.laid;
    } else {
      verdict = asHtml(answer?.error ?? page.unreachable);
    }
    draw();
  }

  /** @param {string[]} next */
  function hold(next) {
    cards = next;
    [score, refusal, removing] = [null, "", false];
    verdict = asHtml(cards.length ? page.counting : page.empty);
    layOut();
    draw();
    if (cards.length) server.ask(cards);
    else server.forget();
    changed(cards);
  }

  /** @param {string[]} next */
  function change(next) {
    earlier.push(cards);
    hold(next);
  }

  /** @param {string} card */
  function takeOut(card) {
    const last = cards.lastIndexOf(card);
    if (last >= 0) change(cards.filter((_, place) => place !== last));
  }

  /** @param {string} card @param {HTMLElement} key */
  function tap(card, key) {
    if (removing) return takeOut(card);
    if (copiesOf(card) >= Number(key.dataset.copies)) refusal = key.dataset.refusal ?? "";
    else if (cards.length >= Number(page.most)) refusal = page.full;
    else return change([...cards, card]);
    draw();
  }

  /** Until the server arranges them, cards stay where they are and new ones go on the end. */
  function layOut() {
    const missing = [...cards];
    for (const shown of findAll("[data-held]", laid)) {
      const place = missing.indexOf(shown.dataset.held ?? "");
      if (place < 0) shown.remove();
      else missing.splice(place, 1);
    }
    for (const group of findAll(".counter-group", laid)) if (!group.children.length) group.remove();
    const blank = find("*", /** @type {HTMLTemplateElement} */ (find("template", root)).content);
    for (const card of missing) {
      const shown = /** @type {HTMLElement} */ (laid.appendChild(blank.cloneNode(true)));
      shown.dataset.held = card;
      shown.prepend(find(".card", keys.get(card)).cloneNode(true));
    }
  }

  function draw() {
    for (const [card, key] of keys) {
      const [badge, copies] = [find(".counter-copies", key), copiesOf(card)];
      setText(badge, copies ? `×${copies}` : "");
      // A filled key says as much, and on a small one the badge would cover the rank.
      badge.classList.toggle("unseen", copies === 1);
    }
    const said = asHtml(refusal || (removing ? page.which : "")) || verdict;
    if (sentence.innerHTML !== said) sentence.innerHTML = said;
    for (const figure of findAll("b", root)) setText(figure, score ?? "");
    root.style.setProperty("--held", String(cards.length));
    root.classList.toggle("counter-counted", score !== null);
    root.classList.toggle("counter-refused", refusal !== "");
    remove.setAttribute("aria-pressed", String(removing));
    undo.disabled = !earlier.length;
    remove.disabled = clear.disabled = !cards.length;
    if (enter) enter.disabled = score === null;
  }

  for (const [card, key] of keys) key.onclick = () => tap(card, key);
  laid.onclick = (event) => {
    const shown = /** @type {Element} */ (event.target).closest("[data-held]");
    takeOut(shown?.getAttribute("data-held") ?? "");
  };
  undo.onclick = () => hold(earlier.pop() ?? cards);
  clear.onclick = () => change([]);
  remove.onclick = () => {
    [removing, refusal] = [!removing, ""];
    draw();
  };
  moveByArrows([...keys.values()]);
  hold(cards);
  return { score: () => score, stop: server.forget };
}

/** @param {string} text */
function asHtml(text) {
  return Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
}
