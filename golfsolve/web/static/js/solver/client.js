// The page's end of the solver's worker.

export class SolverClient {
  #worker = null;
  #waiting = []; // The worker answers in the order asked.

  /** Resolves to the answer of `advise`. Rejects if the worker cannot run; the next call tries afresh. */
  advise({ cards, rules, moves }) {
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage({ cards, rules, moves });
    });
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => this.#waiting.shift().resolve(data));
    worker.addEventListener("error", (event) => {
      worker.terminate();
      this.#worker = null;
      for (const { reject } of this.#waiting.splice(0)) reject(new Error(event.message));
    });
    return worker;
  }
}
