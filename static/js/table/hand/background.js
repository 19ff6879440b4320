// Fetches the counter once the table is up, so that it is there if the server goes.

const QUIET_MS = 1_000;
const RETRY_MS = 5_000;

const { dataset, lang } = document.documentElement;

/** The address names all that the answer depends on, so the browser may keep it for good. */
export async function fetchCounter() {
  const response = await fetch(`/hand/dialog?release=${dataset.version}&language=${lang}`);
  if (!response.ok) throw new Error(`The counter did not load: ${response.status}`);
  return response.text();
}

/** A browser remembers a failed import until the page is closed, so the server must have answered first. */
export function prepareCounter(delay = QUIET_MS) {
  setTimeout(async () => {
    try {
      const html = await fetchCounter();
      await (await import("./dialog.js")).prepare(html);
    } catch {
      prepareCounter(RETRY_MS);
    }
  }, delay);
}
