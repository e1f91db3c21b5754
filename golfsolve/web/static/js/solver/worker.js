// The Web Worker that runs the solver, so that a long search never freezes the page.

import { advise } from "./advice.js";

self.addEventListener("message", ({ data }) => self.postMessage(advise(data)));
