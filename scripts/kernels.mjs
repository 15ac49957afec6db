// Compiles assembly/ and embeds the binary in a TypeScript module.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const { error } = await asc.main(["--config", "asconfig.json"], { stdout: process.stdout, stderr: process.stderr });
if (error) throw error;
const binary = readFileSync("build/kernels.wasm").toString("base64");
mkdirSync("src/engine/generated", { recursive: true });
writeFileSync("src/engine/generated/binary.ts", `export const BINARY: string = "${binary}";\n`);
