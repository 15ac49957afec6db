import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const CLI = resolve("dist/cli.js");
export const examplePath = (name) => resolve(`examples/data/${name}.csv`);

/** A folder that lasts for one test file, and the built command run in it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "bayesfold-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  const run = (args, options) =>
    spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28, ...options });
  function succeed(...args) {
    const { status, stdout, stderr } = run(args);
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }
  return {
    folder,
    path,
    run,
    succeed,
    json: (...args) => JSON.parse(succeed(...args, "--json")),
    write(name, content) {
      writeFileSync(path(name), content);
      return name;
    },
  };
}
