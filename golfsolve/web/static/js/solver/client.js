// The page's end of a solvers' worker.

const START_PATIENCE_MS = 10_000;

export class SolverClient {
  #worker = null;
  #watchdog;
  #waiting = []; // The worker answers in the order asked.

  /**
   * Resolves to the answer of the function called `question` in advice.js, or to undefined if the worker
   * fails, does not start in time, or is stopped. The next call then tries afresh.
   */
  ask(question, { cards, rules, moves }, options) {
    return new Promise((resolve) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage([question, { cards, rules, moves }, options]);
      this.#waiting.push(resolve);
    }).catch(() => undefined);
  }

  /** Ends the work in hand, and frees its memory. */
  stop() {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = null;
    for (const resolve of this.#waiting.splice(0)) resolve(undefined);
  }

  /** Stops, if a question is still open. */
  interrupt() {
    if (this.#waiting.length > 0) this.stop();
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#watchdog = setTimeout(() => this.stop(), START_PATIENCE_MS);
    worker.addEventListener("error", () => this.#worker === worker && this.stop());
    worker.addEventListener("message", ({ data }) => {
      if (this.#worker !== worker) return;
      if (data.started) clearTimeout(this.#watchdog);
      else this.#waiting.shift()(data.answer);
    });
    return worker;
  }
}
