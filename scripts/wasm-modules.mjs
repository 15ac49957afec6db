// Cloudflare's workerd forbids compiling bytes, but compiles a .wasm file that is imported.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

/** An esbuild plugin that takes each binary out of the module that embeds it, and has that module import it. */
export const wasmModules = {
  name: "wasm-modules",
  setup({ initialOptions: { outdir }, onLoad, onResolve }) {
    onResolve({ filter: /\.wasm$/ }, () => ({ external: true }));
    onLoad({ filter: /engine[\\/]generated[\\/]/ }, ({ path }) => {
      const hex = readFileSync(path, "utf8").match(/BINARY: string = "(.*)"/)?.[1];
      if (!hex) return undefined;
      const file = `${basename(path, ".ts")}.wasm`;
      mkdirSync(outdir, { recursive: true });
      writeFileSync(`${outdir}/${file}`, hex, "hex");
      return { contents: `export { default as BINARY } from "./${file}";` };
    });
  },
};
