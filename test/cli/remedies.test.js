import { resolve } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { DOUBTS, FAULTS } from "../support/faulty-files.js";

const { run, succeed, write } = workspace();

test.each(FAULTS)("the error for $name names flags", ({ content, flags }) => {
  const { status, stderr } = run(["inspect", write("data.txt", content)]);
  expect(stderr).toContain(flags);
  expect(status).toBe(1);
});

test.each(DOUBTS)("the warning of $name names a flag, in JSON too", ({ content, flags }) => {
  for (const command of ["inspect", "cv"]) {
    const { stdout, stderr } = run([command, write("data.txt", content), "--json"]);
    expect(stderr).toContain(flags);
    expect(JSON.parse(stdout).warnings).toContainEqual(expect.stringContaining(flags));
  }
});

test.each(["a stray word", "Windows' encoding, far down"])("%s on another thread names flags too", (fault) => {
  const { content, flags } = FAULTS.find(({ name }) => name === fault);
  expect(run(["cv", write("data.txt", content), "--jobs", "2"]).stderr).toContain(flags);
});

test("a column of lists is cured by the flag that its error names", () => {
  const lists = resolve("test/fixtures/files/lists.parquet");
  expect(run(["cv", lists]).stderr).toContain("Leave it out with --ignore.");
  expect(succeed("cv", lists, "--ignore", "tags")).toContain("20 rows");
});

test("identifiers that recur late are cured by either flag that their error names", () => {
  const rows = Array.from({ length: 40_000 }, (_, r) => `u${r < 30_000 ? r : r % 5}x,${r % 7},${"ab"[r % 2]}\n`);
  const file = write("late.csv", `user_id,x,y\n${rows.join("")}`);
  const flags = run(["cv", file]).stderr.match(/--type user_id=\w+/g);
  expect(flags).toEqual(["--type user_id=categorical", "--type user_id=identifier"]);
  const [learned, leftOut] = flags.map((flag) => succeed("cv", file, ...flag.split(" ")));
  expect(learned).toContain('1 categorical: "user_id"');
  expect(leftOut).not.toContain("categorical");
});

test("labels that the model never saw suggest another target", () => {
  succeed("train", write("old.csv", "x,y\n1,a\n2,b\n3,a\n4,b\n"), "-o", "model.json");
  const { stderr } = run(["evaluate", "model.json", write("new.csv", "x,y\n1,c\n2,d\n")]);
  expect(stderr).toContain("name another column with --target.");
});
