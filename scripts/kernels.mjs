// Each file at the top of assembly/ is a family of kernels. This compiles those that have changed, and embeds each
// binary in a TypeScript module of the same name.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const GENERATED = "src/engine/generated";
/** The families share one memory, where each has this many bytes for its constants. The compiler refuses more. */
const CONSTANT_BYTES = 4096;
/** What a binary depends on, besides its sources. */
const TOOLS = ["scripts/kernels.mjs", "asconfig.json", "node_modules/assemblyscript/package.json"];

const read = (path) => readFileSync(path, "utf8");

/** A file and all that it imports. */
function sourcesOf(entry) {
  const sources = new Set([entry]);
  for (const path of sources) {
    for (const [, name] of read(path).matchAll(/from "(\.[^"]+)"/g)) sources.add(join(dirname(path), `${name}.ts`));
  }
  return [...sources];
}

async function embed(file, base) {
  const [source, output] = [`assembly/${file}`, `${GENERATED}/${file}`];
  const inputs = JSON.stringify([base, ...[...TOOLS, ...sourcesOf(source)].map(read)]);
  const header = `// Compiled from ${source}, with inputs ${createHash("sha256").update(inputs).digest("hex")}.\n`;
  if (existsSync(output) && read(output).startsWith(header)) return;

  // The compiler is slow to load, and most builds do not need it.
  const { default: asc } = await import("assemblyscript/asc");
  const binary = `build/${file.replace(/ts$/, "wasm")}`;
  const layout = ["--memoryBase", `${base}`, "--lowMemoryLimit", `${base + CONSTANT_BYTES}`];
  const { error } = await asc.main([source, "--outFile", binary, ...layout], { stderr: process.stderr });
  if (error) throw error;
  writeFileSync(output, `${header}export const BINARY: string = "${readFileSync(binary, "hex")}";\n`);
}

const families = readdirSync("assembly")
  .filter((file) => file.endsWith(".ts"))
  .sort();
/** Nothing lies at address 0, which kernels use to mean "none". */
const baseOf = (index) => (index + 1) * CONSTANT_BYTES;

mkdirSync(GENERATED, { recursive: true });
for (const file of readdirSync(GENERATED)) if (!families.includes(file)) rmSync(`${GENERATED}/${file}`);
for (const [index, file] of families.entries()) await embed(file, baseOf(index));
writeFileSync(
  `${GENERATED}/layout.ts`,
  `/** Every binary's constants lie below this address. */\nexport const HEAP_BASE = ${baseOf(families.length)};\n`,
);
