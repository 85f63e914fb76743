// Requests that must arrive in the order in which they were made, and must not be lost to a closed tab.

let unfinished = 0;

addEventListener("beforeunload", (event) => {
  if (unfinished) event.preventDefault();
});

/** @returns {<Result>(work: () => Promise<Result>) => Promise<Result>} runs work once the work before it has ended */
export function takingTurns() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (work) => {
    unfinished += 1;
    const done = last.then(work).finally(() => (unfinished -= 1));
    last = done.catch(() => null);
    return done;
  };
}
