// Questions for the service worker.

import { installed } from "../app.js";

const PATIENCE_MS = 60_000;

/** Resolves to nothing where there is no worker, or it does not answer. @param {unknown} question @returns {Promise<any>} */
async function askWorker(question) {
  if (!navigator.serviceWorker?.controller && !(await installed)) return undefined;
  const { active } = await navigator.serviceWorker.ready;
  return new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => done(data);
    setTimeout(done, PATIENCE_MS);
    active?.postMessage(question, [port2]);
  });
}

/** Resolves to whether every page is now kept, as the server has it. @returns {Promise<boolean>} */
export async function refreshKeptPages() {
  return Boolean(await askWorker("refresh"));
}

/** How each would open with no server. @param {string[]} addresses @returns {Promise<("kept" | "blank" | null)[]>} */
export async function howTheyOpen(addresses) {
  return (await askWorker({ addresses })) ?? addresses.map(() => null);
}
