// The limits on words and categories hold over all of a model's batches. Here they are small, to be quick to reach.

import { expect, test, vi } from "vitest";
import { times } from "../support/data.js";

vi.resetModules();
vi.doMock("../../src/limits.js", async (original) => ({ ...(await original()), MAX_WORDS: 500, MAX_CATEGORIES: 500 }));
const { BlendNB, NaiveBayes, TextNB } = await import("../../src/index.js");

test.each([
  ["words", TextNB, (i) => `w${i}`, /500 different words/],
  ["categories", NaiveBayes, (i) => ({ kind: `k${i}` }), /500 categories in column "kind"/],
])("too many %s are refused, and change nothing", (_, Model, row, message) => {
  const batch = (first) => [times(300, (i) => row(first + i)), times(300, () => "a")];
  const model = new Model().fit(...batch(0)).partialFit(...batch(100));
  const before = JSON.stringify(model);
  expect(() => model.partialFit(...batch(300))).toThrow(message);
  expect(() => model.merge(new Model().fit(...batch(300)))).toThrow(message);
  expect(JSON.stringify(model)).toBe(before);
  expect(model.partialFit(...batch(200)).toJSON().statistics[0].keys).toHaveLength(500);
});

test.each([
  [NaiveBayes, { ngramRange: [1, 2] }, /shorter n-grams/],
  [NaiveBayes, {}, /fewer documents/],
  [BlendNB, {}, /fewer documents/],
])("%o with %j is advised to use %s", (Model, own, advice) => {
  const model = new Model({ columns: { body: { type: "text", ...own } } });
  const batch = (first, rows) => [times(rows, (i) => ({ body: `w${first + i}` })), times(rows, () => "a")];
  expect(() => model.fit(...batch(0, 600))).toThrow(advice);
  expect(() => model.fit(...batch(0, 300)).partialFit(...batch(300, 300))).toThrow(advice);
});
