// Runs the `main` of a WebAssembly program that is given nothing: no disk, no clock and no randomness.
import { readFileSync } from "node:fs";

const program = new WebAssembly.Module(readFileSync(process.argv[2]));
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(program)) {
  imports[module] ??= {};
  imports[module][name] = () => {
    throw new Error(`the program called on its host for ${name}`);
  };
}
process.exitCode = new WebAssembly.Instance(program, imports).exports.main(0, 0);
