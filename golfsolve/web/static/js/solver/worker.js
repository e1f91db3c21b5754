// The Web Worker that runs the solvers, so that a long search never freezes the page.

import * as advice from "./advice.js";

self.addEventListener("message", ({ data: [question, ...details] }) => {
  self.postMessage({ answer: advice[question](...details) });
});
self.postMessage({ started: true });
