// esbuild splits only ES modules into shared chunks, so the CommonJS build is a translation of those, file by file.

import { writeFileSync } from "node:fs";
import { build } from "esbuild";

/** `files` must have their dependencies inside, because several of those come only as ES modules. */
export async function writeCommonJs(files) {
  await build({
    entryPoints: files,
    outdir: "dist/cjs",
    format: "cjs",
    // Lists each file's exports in a form that `import` can find.
    platform: "node",
    // Jest runs import() only behind a flag.
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename);' },
    logLevel: "warning",
  });
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
}
