// Minifies the functions that `toJavaScript` puts in a module, each with all that it imports, and embeds each as an
// expression in a string. The scorer of a shape is `scoreShape` in src/parameters/shape.ts.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { minifySync } from "vite";

const TARGET = "src/targets/js";

/** See src/parameters/general.ts. */
const notGeneral = {
  name: "not-general",
  setup: ({ onLoad }) => onLoad({ filter: /general\.ts$/ }, () => ({ contents: "export const GENERAL = false;" })),
};

async function expressionOf(path, name, plugins = []) {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${name} as default } from "./${path}";`, resolveDir: "." },
    bundle: true,
    format: "esm",
    write: false,
    plugins,
  });
  // Vite's minifier also puts a function that has one caller in its place, and drops what a constant makes unreachable.
  const { code } = minifySync("piece.mjs", outputFiles[0].text, { module: true, compress: { target: "es2022" } });
  const [, body, result] = code.match(/^(.*)export\{([\w$]+) as default\};$/s);
  return `(()=>{${body}return ${result}})()`;
}

const scorers = {};
for (const file of readdirSync("src/parameters").sort()) {
  const [path, shape] = [`src/parameters/${file}`, file.replace(/\.ts$/, "")];
  const name = `score${shape[0].toUpperCase()}${shape.slice(1)}`;
  if (readFileSync(path, "utf8").includes(`export function ${name}(`)) scorers[shape] = await expressionOf(path, name);
}
const pieces = {
  SCORERS: scorers,
  START: await expressionOf(`${TARGET}/start.ts`, "start"),
  PLAIN_START: await expressionOf(`${TARGET}/start.ts`, "start", [notGeneral]),
  DATED: await expressionOf(`${TARGET}/prepared.ts`, "dated"),
  TIDIED: await expressionOf(`${TARGET}/prepared.ts`, "tidied"),
  UNPACK: await expressionOf(`${TARGET}/unpack.ts`, "unpack"),
};

mkdirSync(`${TARGET}/generated`, { recursive: true });
const lines = Object.entries(pieces).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
writeFileSync(`${TARGET}/generated/pieces.ts`, `// Written by scripts/pieces.mjs.\n${lines.join("")}`);
