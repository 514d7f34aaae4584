// @ts-check

import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const unchecked = readFileSync(".ci/unchecked-javascript.txt", "utf8").trim().split("\n");

/** @type {import("eslint").Rule.RuleModule} tsc checks only the files that ask for it. */
const asksForTypeCheck = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check\n")) {
        context.report({ node, message: "Start the file with // @ts-check." });
      }
    },
  }),
};

export default [
  { ignores: [".venv/", "build/", ...unchecked] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { starcage: { rules: { "ts-check": asksForTypeCheck } } },
    rules: { "starcage/ts-check": "error", eqeqeq: "error", "prefer-const": "error" },
  },
];
