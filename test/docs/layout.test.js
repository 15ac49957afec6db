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

test("only the engine, matrices and terms touch scratch memory", () => {
  const users = files
    .filter(({ text }) => /\bengine\(\)|\/scratch\.js/.test(text))
    .map(({ path }) => path.split(sep)[0]);
  expect(new Set(users)).toEqual(new Set(["engine", "data", "terms"]));
});
// Append to test/docs/layout.test.js, whose imports and `files` it uses.

/** Each source file, with the files that it imports or takes types from. Packages keep their own names. */
const imports = new Map(
  readdirSync("src", { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => {
      const targets =
        readFileSync(join("src", path), "utf8").match(
          /(?<=(?:^(?:import|export|\})[^"\n]*from |^import |import\()")[^"]+/gm,
        ) ?? [];
      const resolved = (target) => (target[0] === "." ? join(dirname(path), target).replace(/\.js$/, ".ts") : target);
      return [path, targets.map(resolved)];
    }),
);

test("no files import each other in a circle", () => {
  const importsItself = (path) => {
    const reached = new Set(imports.get(path));
    for (const each of reached) for (const next of imports.get(each) ?? []) reached.add(next);
    return reached.has(path);
  };
  expect([...imports.keys()].filter(importsItself)).toEqual([]);
});

test("the parameters import nothing from outside their folder", () => {
  const isInside = (path) => path.startsWith(`parameters${sep}`);
  const targets = [...imports].flatMap(([path, own]) => (isInside(path) ? own : []));
  expect(targets.length).toBeGreaterThan(0);
  expect(targets.filter((target) => !isInside(target))).toEqual([]);
});
