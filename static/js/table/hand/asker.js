// Asks the server to count a hand. Only the latest question is ever answered.

const PATIENCE_MS = 5000;
const RETRY_MS = 2000;

/** @typedef {{score: number, laid: string, verdict: string} | {error: string}} Answer */

/** @param {string} address @param {(answer: Answer | null) => void} heard Gets null while the server is silent. */
export function asker(address, heard) {
  /** @type {AbortController | undefined} */
  let latest;
  let retry = 0;

  function forget() {
    clearTimeout(retry);
    latest?.abort();
    latest = undefined;
  }

  /** @param {string[]} cards */
  async function ask(cards) {
    forget();
    const question = new AbortController();
    latest = question;
    setTimeout(() => question.abort(), PATIENCE_MS);
    const answer = await fetch(`${address}&cards=${cards.join("+")}`, {
      headers: { Accept: "application/json" },
      signal: question.signal,
    })
      .then((response) => (response.status < 429 ? response.json() : null))
      .catch(() => null);
    if (question !== latest) return;
    if (!answer) retry = setTimeout(() => ask(cards), RETRY_MS);
    heard(answer);
  }

  return { ask, forget };
}
