import { beforeAll, expect, test } from "vitest";
import { workspace } from "../support/command.js";

const { run, succeed, write } = workspace();
const LONG = "12345678901234567891";
const IDS = ["@user1", "-a.b_é", "=1+1", "@SUM(A1)", "+a|b"];

beforeAll(() => {
  succeed("train", write("train.csv", "x,y\n1,a\n2,a\n8,-b\n9,-b\n"), "--model", "naive", "-o", "model.json");
  write("new.csv", `id,x\n${IDS.map((id, r) => `${id},${[1, "1.50", 9, 2, 1][r]}\n`).join("")}`);
});

test("a submission's harmless ids are exact, and the other changes are counted", () => {
  const { stdout, stderr } = run(["predict", "model.json", "new.csv", "--submission", "id"]);
  expect(stdout).toBe("id,y\n@user1,a\n-a.b_é,a\n'=1+1,'-b\n'@SUM(A1),a\n'+a|b,a\n");
  expect(stderr).toMatch(/apostrophe before 4 cells.*predict --json/);
  expect(run(["predict", "model.json", "new.csv", "--keep", "id"]).stderr).toContain("before 6 cells");
});

test("--json has every cell exact", () => {
  const { stdout, stderr } = run(["predict", "model.json", "new.csv", "--keep", "id,x", "--proba", "--json"]);
  const rows = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(rows.map(({ id }) => id)).toEqual(IDS);
  expect(rows[2]).toEqual({ predicted: "-b", id: "=1+1", x: "9", "proba_-b": 1, proba_a: expect.closeTo(0) });
  expect(stderr).toBe("");
  const clash = run(["predict", "model.json", write("clash.csv", "predicted,x\nq,1\n"), "--keep", "1", "--json"]);
  expect(clash).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining('two columns named "predicted"'),
  });
});

test("--keep copies a feature's numbers as written, and the model reads them as before", () => {
  const file = write("long.csv", `id,x\np,1.50\nq,${LONG}\nr,NA\ns,8\n`);
  const lines = (...flags) =>
    succeed("predict", "model.json", file, "--proba", ...flags)
      .trimEnd()
      .split("\n");
  const kept = lines("--keep", "x").map((line) => line.split(","));
  expect(kept.map((cells) => cells[1])).toEqual(["x", "1.50", LONG, "NA", "8"]);
  expect(kept.map((cells) => cells.toSpliced(1, 1).join())).toEqual(lines());
  const late = write("late.csv", `x\n${"1\n".repeat(600_000)}oops\n`);
  expect(run(["predict", "model.json", late, "--keep", "x"]).stderr).toMatch(/line 600,?002, column "x": "oops"/);
});

test("--keep copies a feature's dates, times and percentages as written", () => {
  const cells = [13, 14, 27, 28].map((day) => `${day}.05.2004,${day - 10}:30,${day}%`);
  const file = write(
    "dated.csv",
    `day,at,rate,y\n${cells.map((pair, r) => `${pair},${r < 2 ? "a" : "b"}\n`).join("")}`,
  );
  succeed("train", file, "--model", "naive", "-o", "dated.json");
  const lines = (...flags) =>
    succeed("predict", "dated.json", file, "--proba", ...flags)
      .trimEnd()
      .split("\n");
  const pairs = ["day,at,rate", ...cells];
  expect(lines("--keep", "day,at,rate")).toEqual(lines().map((line, r) => line.replace(",", `,${pairs[r]},`)));
});
