import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default ts.config({ ignores: ["src/routes.d.ts", "site"] }, js.configs.recommended, ts.configs.recommended, {
  languageOptions: { globals: { ...globals.browser, ...globals.node } },
});
