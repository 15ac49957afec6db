import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { GaussianNB, TextNB } from "../../src/index.js";
import { toJavaScript } from "../../src/targets/js/index.js";
import { workspace } from "../support/command.js";

const { folder, write } = workspace();

test("TypeScript reads a module's types", () => {
  write("numbers.mjs", toJavaScript(new GaussianNB().fit([[1], [9]], [0, 1])));
  write("text.mjs", toJavaScript(new TextNB().fit(["lunch", "prize"], ["ham", "spam"])));
  write(
    "use.mts",
    `import { classes, predictOne, predictProbaOne } from "./numbers.mjs";
    import { decideOne, predictTop } from "./text.mjs";
    export const numbers: number[] = [...classes, predictOne([1]), ...predictProbaOne(new Float32Array(1))];
    export const label: string = predictTop("lunch", 1)[0].label;
    // @ts-expect-error The answer may be null.
    export const decided: string = decideOne("lunch");
    // @ts-expect-error A document is no row of numbers.
    predictOne("lunch");`,
  );
  const flags = ["--noEmit", "--strict", "--allowJs", "--checkJs", "--module", "nodenext", "use.mts"];
  const tsc = resolve("node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags], { cwd: folder, encoding: "utf8" });
  expect([status, stdout]).toEqual([0, ""]);
});
