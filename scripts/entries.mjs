// The library's entries. Their one table is "exports" in package.json, where each reads:
//
//   "./NAME": { "types": "./dist/types/PATH.d.ts", "default": "./dist/esm/NAME.js" }
//
// Its source is then src/PATH.ts, and its self-contained copy dist/NAME.js.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

export const ENTRIES = Object.entries(manifest.exports)
  .filter(([, targets]) => targets.types)
  .map(([subpath, targets]) => ({
    specifier: manifest.name + subpath.slice(1),
    name: basename(targets.default, ".js"),
    source: targets.types.replace(/^\.\/dist\/types\/(.*)\.d\.ts$/, "src/$1.ts"),
  }));
