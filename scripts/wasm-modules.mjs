// Cloudflare's workerd forbids compiling bytes, but compiles a .wasm file that is imported.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

/** An esbuild plugin that takes each binary out of the module that embeds it, and has that module import it. */
export const wasmModules = {
  name: "wasm-modules",
  setup({ initialOptions: { outdir }, onLoad, onResolve }) {
    onResolve({ filter: /\.wasm$/ }, () => ({ external: true }));
    onLoad({ filter: /engine[\\/]generated[\\/]/ }, ({ path }) => {
      const base64 = readFileSync(path, "utf8").match(/BINARY: string = "(.*)"/)?.[1];
      if (!base64) return undefined;
      const file = `${basename(path, ".ts")}.wasm`;
      mkdirSync(outdir, { recursive: true });
      writeFileSync(`${outdir}/${file}`, base64, "base64");
      return { contents: `export { default as BINARY } from "./${file}";` };
    });
  },
};
