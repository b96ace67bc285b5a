// @ts-nocheck: the packages below are installed outside the tree, where only NODE_PATH finds them.
"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.js"], languageOptions: { sourceType: "module", globals: globals.browser } },
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
