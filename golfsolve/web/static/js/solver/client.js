// The page's end of the solvers' worker.

const START_PATIENCE_MS = 10_000;

export class SolverClient {
  #worker = null;
  #waiting = []; // The worker answers in the order asked.

  /**
   * Resolves to the answer of the function called `question` in advice.js, or to undefined if the worker
   * fails or does not start in time. The next call then tries afresh.
   */
  ask(question, { cards, rules, moves }, options) {
    return new Promise((resolve) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage([question, { cards, rules, moves }, options]);
      this.#waiting.push(resolve);
    }).catch(() => undefined);
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const giveUp = () => {
      clearTimeout(watchdog);
      worker.terminate();
      if (this.#worker !== worker) return;
      this.#worker = null;
      for (const resolve of this.#waiting.splice(0)) resolve(undefined);
    };
    const watchdog = setTimeout(giveUp, START_PATIENCE_MS);
    worker.addEventListener("error", giveUp);
    worker.addEventListener("message", ({ data }) => {
      if (data.started) clearTimeout(watchdog);
      else this.#waiting.shift()(data.answer);
    });
    return worker;
  }
}
