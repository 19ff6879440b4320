// Whether the server is there. A computer that is asleep or on another network never answers at all.

/** @param {number} patience In milliseconds. @returns {Promise<boolean>} */
export function serverAnswers(patience) {
  const silence = new Promise((done) => setTimeout(done, patience, false));
  const answer = fetch("/health", { cache: "no-store" }).then(
    (response) => ![502, 504].includes(response.status),
    () => false,
  );
  return Promise.race([answer, silence]);
}
