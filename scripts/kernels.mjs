// Compiles each family of kernels in assembly/, and embeds its binary in a TypeScript module.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

/** The families share one memory. Each keeps its constants between two addresses, below the host's HEAP_BASE. */
const FAMILIES = {
  rows: [64, 512],
  gaussian: [512, 1024],
  counts: [1024, 1536],
  columns: [1536, 2048],
  delimited: [2048, 8192],
};
const GENERATED = "src/engine/generated";

rmSync(GENERATED, { recursive: true, force: true });
mkdirSync(GENERATED);
for (const [family, [from, to]] of Object.entries(FAMILIES)) {
  const binary = `build/${family}.wasm`;
  const layout = ["--memoryBase", `${from}`, "--lowMemoryLimit", `${to}`];
  const { error } = await asc.main([`assembly/${family}.ts`, "--outFile", binary, ...layout], {
    stderr: process.stderr,
  });
  if (error) throw error;
  // One character for each byte gzips better than base64, and better still once the commonest, 0 to 86, are printable.
  const text = JSON.stringify(
    readFileSync(binary)
      .map((byte) => byte + 40)
      .toString("latin1"),
  );
  writeFileSync(`${GENERATED}/${family}.ts`, `export const BINARY: string = ${text};\n`);
}
