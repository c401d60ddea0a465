import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["target", "**/target", "crates/web/pkg", "**/.venv"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["crates/board/web/**", "crates/web/js/**", "examples/site/**"],
    languageOptions: { globals: globals.browser },
    // People's names and chat must stay text.
    rules: { "no-restricted-properties": ["error", ...MARKUP_SINKS.map((property) => ({ property }))] },
  },
  { files: ["crates/*/browser-tests/**", "crates/web/bench.js", "examples/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
