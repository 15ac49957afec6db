// Runs what the README, the manual and examples/ show.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { describe, expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { anchorsOf, linksOf } from "../support/markdown.js";

// The manual runs in a clone. The README runs in a project that has installed the package, and copied its one table.
const clone = workspace();
cpSync("examples/data", clone.path("examples/data"), { recursive: true });
await writeParts("parts", "later");
const project = workspace();
cpSync("examples/data/penguins.csv", project.path("penguins.csv"));
mkdirSync(project.path("node_modules"));
symlinkSync(process.cwd(), project.path("node_modules/bayesfold"), "junction");

/** Folders of Parquet files, for the page on databases. */
async function writeParts(...folders) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  for (const folder of folders) {
    const target = clone.path(folder).replaceAll("'", "''");
    await connection.run(
      `COPY (FROM 'examples/data/breast-cancer.csv') TO '${target}' (FORMAT parquet, PER_THREAD_OUTPUT)`,
    );
  }
  connection.closeSync();
  instance.closeSync();
}

const node = (args, cwd) => execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });

describe.each([
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
])("%s", (page) => {
  const text = readFileSync(page, "utf8");
  const [{ run, write }, cwd] = page === "README.md" ? [project, project.folder] : [clone, "."];
  const blocks = (language) =>
    Array.from(text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs")), ([, code]) => code);

  // A line that ends in `// => value` is a claim.
  for (const [i, code] of blocks("js").entries()) {
    test(`example ${i + 1} gives what it says`, () => {
      const program = code.replace(/^(.*); \/\/ => (.*)$/gm, "console.log(JSON.stringify([$1, $2]));");
      const claims = node(["--input-type=module", "-e", program], cwd).trim().split("\n").map(JSON.parse);
      for (const [actual, claimed] of claims) expect(actual).toEqual(claimed);
    });
  }

  // A block with a name after its language is a file for the commands.
  for (const [, name, content] of text.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)) write(name, content);

  const commands = blocks("sh").flatMap((code) => code.match(/(?<=^(?:npx )?bayesfold ).*/gm) ?? []);
  for (const command of commands) {
    const words = Array.from(command.matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word);
    test(`bayesfold ${command}`, () => expect(run(words)).toMatchObject({ status: 0 }));
  }

  test("links to files and headings that exist", () => {
    const isSound = ({ file, anchor }) => existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
    expect(linksOf(page).filter((link) => !isSound(link))).toEqual([]);
  });
});

test("the breast cancer study", () => {
  expect(node(["examples/breast-cancer.js"])).toBe(`398 training rows, 171 test rows
malignant: prior 0.374; mean radius has mean 17.53, variance 11.59
benign: prior 0.626; mean radius has mean 12.19, variance 3.04
Smoothing adds 0.000357 to every variance
Accuracy: 0.924 with it, 0.912 without
4 predictions differ
`);
});

test("the iris patterns study", () => {
  expect(node(["examples/iris-patterns.js"])).toBe(`34 patterns in 150 rows
Patterns, honest folds: 0.80 over 200 seeds, training on 135 rows
Patterns, slipped folds: 0.90 over 200 seeds, training on 135 or 15 rows
  warning: 9 splits have test rows that are also training rows, which inflates the scores.
Gaussian, honest folds: 0.95 over 200 seeds, training on 135 rows
`);
});

test("the mail filter learns, is corrected, and survives a restart at every step", () => {
  const filter = (...args) => node(["examples/mail-filter.js", clone.path("filter.json"), ...args]);
  expect(filter("check", "free prize")).toBe("unsure\n");
  filter("learn", "ham", "lunch today");
  filter("learn", "ham", "free prize");
  expect(filter("check", "free prize")).toBe("unsure\n");
  filter("learn", "spam", "win cash");
  // With six words, the class that has the message scores 2/3 x (2/10)^2, and the other 1/3 x (1/8)^2.
  expect(filter("check", "free prize")).toBe("ham 0.84\n");
  filter("correct", "spam", "free prize");
  expect(filter("check", "free prize")).toBe("spam 0.84\n");
  expect(() => filter("correct", "spam", "free prize")).toThrow(/has not learned these rows as "ham"/);
  expect(filter("check", "free prize")).toBe("spam 0.84\n");
});
