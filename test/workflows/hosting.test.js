// What a page needs in order to put the workflows behind controls of its own.

import { expect, test } from "vitest";
import { inspect, train } from "../../src/workflows/index.js";

const file = (line) => new Blob([`n,size,label\n${Array.from({ length: 60 }, (_, r) => line(r)).join("\n")}`]);

test("a peek names the columns of a file whose rows are refused", async () => {
  const faulty = file((r) => `${r},${r === 50 ? "big" : r % 9},${"ab"[r % 2]}`);
  await expect(inspect(faulty)).rejects.toThrow(/line 52/);
  const start = await inspect(faulty, { peek: true });
  expect(start).toMatchObject({ names: ["n", "size", "label"], rows: 0, columns: [], read: { header: true } });
  expect(start.likelyTargets[0]).toBe("label");
});

test("warnings name their remedies in the caller's words", async () => {
  const counting = file((r) => `${r},${r % 9},${"ab"[r % 2]}`);
  const { warnings } = await train(counting, { wording: ({ option }) => `<${option}>` });
  expect(warnings).toEqual([expect.stringMatching(/leave it out with <ignore>\.$/)]);
});
