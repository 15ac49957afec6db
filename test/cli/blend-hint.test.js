import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { examplePath, workspace } from "../support/command.js";
import { times } from "../support/data.js";

const { json, path, run, succeed, write } = workspace();
const penguins = [examplePath("penguins"), "--target", "sex"];
const sparse = write("rows.svm", times(40, (r) => `${r % 2} ${1 + (r % 2)}:2 3:${1 + (r % 3)}\n`).join(""));
const long = [
  write("long.csv", `x,y\n${times(2001, (r) => `${(r % 2) + (r % 7) / 9},c${r % 2}\n`).join("")}`),
  "--folds",
  "loo",
];

test.each([
  [["cv", ...penguins, "--json"], true],
  [["train", ...penguins, "-o", "model.json"], true],
  [["cv", ...penguins, "--model", "auto"], false],
  [["cv", sparse], false],
  [["cv", ...long], false],
])("%j ends by suggesting the blend: %s", (args, suggests) => {
  const { status, stdout, stderr } = run(args);
  expect([status, /^hint: --model blend.*\n$(?!.)/ms.test(stderr), stdout.includes("blend")]).toEqual([
    0,
    suggests,
    false,
  ]);
});

test("tune scores the blend as cv does, by the same metric, folds and priors", () => {
  const flags = [...penguins, "--folds", "3", "--seed", "5", "--priors", "female=0.2,male=0.8"];
  const { logLoss } = json("cv", ...flags, "--model", "blend");
  expect(json("tune", ...flags, "--scoring", "logLoss").blend).toBeNear({ score: logLoss });
  const text = succeed("tune", ...flags, "--scoring", "logLoss", "--report", "out.html");
  expect(text).toContain(`The blend (--model blend) scores ${logLoss.toFixed(4)}`);
  expect(readFileSync(path("out.html"), "utf8")).toContain(logLoss.toFixed(9).slice(0, 7));
  expect(json("tune", ...flags, "--no-blend")).not.toHaveProperty("blend");
});

test("tune says why the blend was left out", () => {
  expect(json("tune", sparse).blend).toEqual({ score: null, reason: expect.stringMatching(/sparse/) });
  expect(succeed("tune", ...long, "--model", "gaussian")).toMatch(
    /The blend was left out. There are more than 2,000 rows/,
  );
});
