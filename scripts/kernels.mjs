// Compiles each family of kernels in assembly/, and embeds its binary in a TypeScript module.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const FAMILIES = ["rows", "gaussian", "counts", "columns", "delimited"];
/** The families share one memory, and each keeps its constants in this many bytes of it. */
const SHARE = 512;
const GENERATED = "src/engine/generated";

rmSync(GENERATED, { recursive: true, force: true });
mkdirSync(GENERATED);
for (const [i, family] of FAMILIES.entries()) {
  const binary = `build/${family}.wasm`;
  const layout = ["--memoryBase", `${SHARE * (i + 1)}`, "--lowMemoryLimit", `${SHARE * (i + 2)}`];
  const { error } = await asc.main([`assembly/${family}.ts`, "--outFile", binary, ...layout], {
    stderr: process.stderr,
  });
  if (error) throw error;
  // One character for each byte compresses a fifth better than base64 does.
  const text = JSON.stringify(readFileSync(binary, "latin1"));
  writeFileSync(`${GENERATED}/${family}.ts`, `export const BINARY: string = ${text};\n`);
}
