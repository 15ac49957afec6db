// Builds dist/. Within each build the entries share chunks, and so one copy of every class.
//
//   esm/NAME.js       what `import "bayesfold/NAME"` gives, with its dependencies left as imports
//   workerd/NAME.js   the same with its kernels in .wasm files
//   NAME.js           the same with its dependencies inside, for pages with no bundler
//   cjs/NAME.js       that as CommonJS, for loaders that cannot require ES modules, such as Jest's
//   cli.js            the command, with worker.js and report-page.js
//   types/            the declarations

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { writeCommonJs } from "./commonjs.mjs";
import { writeDeclarations } from "./declarations.mjs";
import { ENTRIES } from "./entries.mjs";
import "./kernels.mjs";
import "./pieces.mjs";
import { wasmModules } from "./wasm-modules.mjs";

/** Tells this build from others, for src/copies.ts. */
function digestOfSources() {
  const files = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(readFileSync(`src/${file}`));
  return hash.digest("hex").slice(0, 12);
}

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const define = { BUILD_DIGEST: JSON.stringify(digestOfSources()), BUILD_VERSION: JSON.stringify(manifest.version) };
const shared = { define, bundle: true, outdir: "dist", target: "es2023", metafile: true, logLevel: "warning" };
const entryPoints = Object.fromEntries(ENTRIES.map(({ name, source }) => [name, source]));
// thread.js is what the workers of bayesfold/threads run.
const library = {
  ...shared,
  entryPoints: { ...entryPoints, thread: "src/threads/thread.ts" },
  format: "esm",
  splitting: true,
  chunkNames: "library-[hash]",
};
const command = {
  ...shared,
  format: "esm",
  platform: "node",
  // Less text is parsed sooner. Names stay, and lines are short, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 120,
  external: Object.keys(manifest.peerDependencies),
  // Commander is CommonJS, and requires Node's modules. A dependency may import createRequire under its own name.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
};

rmSync("dist", { recursive: true, force: true });
const bundling = Promise.all([
  build({ ...library, outdir: "dist/esm", packages: "external", external: ["#csv-parse"] }),
  build({ ...library, outdir: "dist/workerd", packages: "external", plugins: [wasmModules] }),
  build(library).then(async (result) => {
    await writeCommonJs(Object.keys(result.metafile.outputs));
    return result;
  }),
  // These are built apart, because code that they shared would be cut into more files, and each delays the start.
  build({ ...command, entryPoints: { cli: "src/cli/main.ts" }, splitting: true, chunkNames: "cli-[hash]" }),
  build({ ...command, entryPoints: { worker: "src/cli/worker.ts" } }),
  build({ ...shared, entryPoints: { "report-page": "src/report/view/page.ts" }, format: "iife", minify: true }),
]);
const [builds] = await Promise.all([bundling, writeDeclarations()]);

const inputs = builds.flatMap(({ metafile }) =>
  Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
);
const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
const notices = [...folders].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join(`\n${"-".repeat(80)}\n`));
