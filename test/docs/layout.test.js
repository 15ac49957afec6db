// The rules of docs/architecture.md.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

const layers = readFileSync("docs/architecture.md", "utf8").match(/(?<=^\| `src\/)\w+/gm);
const layerOf = (path) => layers.indexOf(path.split(sep)[0]);
const files = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".ts") && path.includes(sep))
  .map((path) => ({ path, text: readFileSync(join("src", path), "utf8") }));

test("a folder imports only from those above it", () => {
  const faults = files.flatMap(({ path, text }) =>
    (text.match(/(?<=(?:from |import\()")\.[^"]+/g) ?? [])
      .map((target) => join(dirname(path), target))
      .filter((target) => layerOf(target) > layerOf(path))
      .map((target) => `${path} imports ${target}`),
  );
  expect(faults).toEqual([]);
});

test("only the engine and the terms touch scratch memory", () => {
  const users = files
    .filter(({ text }) => /\bengine\(\)|\/scratch\.js/.test(text))
    .map(({ path }) => path.split(sep)[0]);
  expect(new Set(users)).toEqual(new Set(["engine", "terms"]));
});
