import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(js.configs.recommended, typescript.configs.recommended, {
  // The viewer and the player run in a browser, and the tools and the tests run in Node.js.
  languageOptions: { globals: { ...globals.browser, ...globals.node } },
});
