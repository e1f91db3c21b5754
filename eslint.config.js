import js from "@eslint/js";
import globals from "globals";

const SCRIPTS = "golfsolve/web/static/js";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
      // Text from a link or a bank must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  // The rules and the search get no browser globals, which keeps them apart from the page.
  {
    files: [`${SCRIPTS}/**`],
    ignores: [
      `${SCRIPTS}/{errors,golfsolve}.js`,
      `${SCRIPTS}/{game,solver/hidden}/**`,
      `${SCRIPTS}/solver/{advice,beam,fair,general,search,solvers,supply}.js`,
    ],
    languageOptions: { globals: globals.browser },
  },
  { files: [`${SCRIPTS}/game/dealer.js`], languageOptions: { globals: { crypto: "readonly" } } },
  { files: [`${SCRIPTS}/game/variant.js`], languageOptions: { globals: { structuredClone: "readonly" } } },
  { files: [`${SCRIPTS}/solver/hidden/network.js`], languageOptions: { globals: { atob: "readonly" } } },
];
