// @ts-nocheck: the packages below are installed outside the tree, where only NODE_PATH finds them.
"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.js"], languageOptions: { sourceType: "module", globals: globals.browser } },
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
  // Parts of these run in the page that they test.
  { files: ["crates/web/tests/*.mjs"], languageOptions: { globals: globals.browser } },
  // The driver calls what a solution defines.
  { files: ["crates/web/site/examples/*.js"], rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^solveNQueens$" }] } },
];
