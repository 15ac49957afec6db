import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CLI, examplePath, workspace } from "../support/command.js";

const { folder, path, write } = workspace();

/** Makes the command compute for ever at its first logarithm after it starts to read, as no handler can interrupt. */
const ENDLESS = `
import { writeSync } from "node:fs";
const { log } = Math;
Math.log = (x) => {
  if (!process.stdin.readableDidRead) return log(x);
  writeSync(1, "busy");
  for (;;);
};`;

test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s ends a computation, and leaves only the old output", async (signal) => {
  const preload = pathToFileURL(path(write("endless.mjs", ENDLESS))).href;
  const args = ["--import", preload, CLI, "cv", "-", "--predictions", write("old.csv", "old")];
  const child = spawn(process.execPath, args, { cwd: folder, timeout: 20_000, killSignal: "SIGKILL" });
  child.stdin.end(readFileSync(examplePath("penguins")));
  expect(String(await once(child.stdout, "data"))).toBe("busy");
  child.kill(signal);
  expect(await once(child, "close")).toEqual([null, signal]);
  expect(readdirSync(folder).sort()).toEqual(["endless.mjs", "old.csv"]);
  expect(readFileSync(path("old.csv"), "utf8")).toBe("old");
});
