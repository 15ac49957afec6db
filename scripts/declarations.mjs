// Every build has the same declarations, or TypeScript would refuse a model from one where another expects it. They are
// marked as CommonJS, which both kinds of module may import.

import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { ENTRIES } from "./entries.mjs";

export async function writeDeclarations() {
  const project = { extends: "../tsconfig.types.json", files: ENTRIES.map(({ source }) => `../${source}`) };
  mkdirSync("build", { recursive: true });
  writeFileSync("build/tsconfig.json", JSON.stringify(project));
  const compiling = promisify(execFile)(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "build"]);
  compiling.child.stdout.pipe(process.stderr);
  await compiling;
  writeFileSync("dist/types/package.json", '{ "type": "commonjs" }\n');

  for (const folder of ["dist/esm", "dist/cjs", "dist/workerd"]) {
    mkdirSync(folder, { recursive: true });
    for (const { name, declarations } of ENTRIES) {
      writeFileSync(`${folder}/${name}.d.ts`, `export * from "../${declarations}.js";\n`);
    }
  }
}
