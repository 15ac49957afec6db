import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { CLI, examplePath, workspace } from "../support/command.js";

const { folder, path, run, succeed, write } = workspace();
const read = (name) => readFileSync(path(name), "utf8");
const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join("");

function shell(script) {
  const env = { ...process.env, NODE: process.execPath, CLI, IRIS: examplePath("iris") };
  const prelude = 'set -o pipefail; bayesfold() { "$NODE" "$CLI" "$@"; }';
  return spawnSync("bash", ["-c", `${prelude}; ${script}`], { cwd: folder, encoding: "utf8", env });
}

beforeAll(() => {
  succeed("train", examplePath("iris"), "-o", "iris.json");
  write("long.csv", `x,y\n${lines(20_000, (i) => `${i % 7},${"ab"[i % 2]}`)}`);
});

describe.skipIf(process.platform === "win32")("in a shell", () => {
  test.each([
    'predict iris.json "$IRIS"',
    'cv "$IRIS" --json',
    "cv --help",
    'predict iris.json "$IRIS" -o /dev/fd/3 3>&1',
  ])("`%s` fails if the disk takes only part of its output", (command) => {
    const { status, stderr } = shell(`ulimit -f 1; { bayesfold ${command}; } > cut.txt`);
    expect(stderr).toMatch(/^error: Cannot write .*: file too large/);
    expect(status).toBe(1);
  });

  test("a file that is cut short does not replace the old one", () => {
    write("old.html", "old");
    expect(shell('ulimit -f 1; bayesfold cv "$IRIS" --report old.html').status).toBe(1);
    expect(read("old.html")).toBe("old");
    expect(readdirSync(folder).filter((name) => name.endsWith(".tmp"))).toEqual([]);
  });

  test.runIf(existsSync("/dev/full"))("a full device is an error", () => {
    expect(shell('bayesfold predict iris.json "$IRIS" > /dev/full').stderr).toMatch(/no space left/);
  });

  test("a path to an open descriptor appends to its file", () => {
    symlinkSync("/dev/fd/4", path("link"));
    const ways = ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "link 4>> log", "log >> log"];
    write("log", "earlier\n");
    const { status } = shell(ways.map((way) => `bayesfold predict iris.json "$IRIS" -o ${way}`).join(" && "));
    expect(read("log")).toBe(`earlier\n${succeed("predict", "iris.json", examplePath("iris")).repeat(ways.length)}`);
    expect(status).toBe(0);
  });

  test.each([
    ["- | head -n 1", 0],
    ["/dev/stdout | head -n 1", 0],
    [">(head -n 1)", 1],
  ])("the report is written though `--predictions %s` closes", (pipe, status) => {
    expect(shell(`rm -f page.html; bayesfold cv long.csv --report page.html --predictions ${pipe}`).status).toBe(
      status,
    );
    expect(read("page.html")).toMatch(/<\/html>\n$/);
  });

  test("predict stops reading once its reader has gone", () => {
    const endless = '{ head -n 1 "$IRIS"; yes 5,3,1,0.2,setosa; }';
    const { stdout } = shell(`${endless} | bayesfold predict iris.json - | head -n 1; echo "\${PIPESTATUS[1]}"`);
    expect(stdout).toBe("predicted\n0\n");
  });
});

describe("a model that could not be opened replaces none", () => {
  function expectRefusal(args, message) {
    write("good.json", read("iris.json"));
    const { status, stderr } = run([...args, "-o", "good.json"]);
    expect(stderr).toMatch(message);
    expect(status).toBe(1);
    expect(read("good.json")).toBe(read("iris.json"));
  }

  test.each(["train", "tune"])("%s on 10,001 classes", (command) => {
    write("classes.csv", `x,y\n${lines(10_001, (i) => `${i % 7},c${i}`)}`);
    expectRefusal([command, "classes.csv", "--target", "y"], /more than 10,000 classes/);
  });

  test("merging totals that overflow", () => {
    for (const value of ["1e140", "-1e140"]) {
      write("far.csv", `x,w,y\n${value},1e100,a\n${value},1e100,b\n`);
      succeed("train", "far.csv", "--weight", "w", "-o", `far${value}.json`);
    }
    expectRefusal(["merge", "far1e140.json", "far-1e140.json"], /overflows/);
  });
});

test("JSON that is printed in pieces is what one call would give", () => {
  const text = succeed(
    "cv",
    write("some.csv", `x,y\n${lines(1500, (i) => `${i % 7},${"ab"[i % 2]}`)}`),
    "--folds",
    "loo",
    "--json",
  );
  expect(JSON.parse(text).folds).toHaveLength(1500);
  expect(text).toBe(`${JSON.stringify(JSON.parse(text), null, 2)}\n`);
});

test("a list that is given twice is tried whole", () => {
  const text = succeed(
    "tune",
    examplePath("iris"),
    "--model",
    "gaussian",
    "--var-smoothing",
    "1,2",
    "--var-smoothing",
    "3",
    "--json",
  );
  expect(
    JSON.parse(text)
      .results.map(({ params }) => params.varSmoothing)
      .sort(),
  ).toEqual([1, 2, 3]);
});

test("a billion repeats are refused before the file is opened", () => {
  expect(run(["cv", "absent.csv", "--repeats", "1000000000"]).stderr).toMatch(/more than 5,000,000 models to fit/);
});
