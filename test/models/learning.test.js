// Batches and shards never break a model, and cost no more than the model that they make.

import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { GaussianNB, loadModel, MultinomialNB, NaiveBayes, TextNB } from "../../src/index.js";
import { Fit } from "../../src/models/fit.js";
import { train } from "../../src/workflows/index.js";
import { generator, times } from "../support/data.js";

afterEach(() => vi.restoreAllMocks());

describe("is refused, and changes nothing:", () => {
  const heavy = { sampleWeight: [1e100] };
  test.each([
    [
      "a third class for two priors",
      () => new GaussianNB({ priors: [0.5, 0.5] }),
      [
        [[1], [2]],
        [0, 1],
      ],
      [[[3]], [2]],
      "INVALID_OPTION",
      /2 priors/,
    ],
    [
      "an overflow within a class",
      () => new GaussianNB(),
      [[[1e140]], [0], heavy],
      [[[-1e140]], [0], heavy],
      "INVALID_DATA",
      /column 0 overflows/,
    ],
    [
      "an overflow between classes",
      () => new GaussianNB(),
      [[[1e140]], [0], heavy],
      [[[-1e140]], [1], heavy],
      "INVALID_DATA",
      /column 0 overflows/,
    ],
  ])("%s", (_, create, first, second, code, pattern) => {
    const model = create().partialFit(...first);
    const before = JSON.stringify(model);
    expect(() => model.partialFit(...second)).toFailWith(code, pattern);
    expect(() => model.merge(create().partialFit(...second))).toFailWith(code, pattern);
    expect(JSON.stringify(model)).toBe(before);
    expect(loadModel(JSON.stringify(model.partialFit(...first))).classes).toEqual(model.classes);
  });
});

test("fixed priors wait for classes that are yet to come", () => {
  const model = new GaussianNB({ priors: [0.25, 0.75] }).partialFit([[1]], ["a"]).partialFit([[2]], ["b"]);
  expect(model.classPrior).toEqual([0.25, 0.75]);
});

describe("the totals added up grow as the model does, with", () => {
  const bySteps = (step) => (model, i) => model.partialFit(...step(i));
  const byShards = (step) => (model, i) =>
    i === 0 ? model.fit(...step(i)) : model.merge(model.with({}).fit(...step(i)));
  describe.each([
    ["new classes", GaussianNB, (i) => [[[i, 1]], [i]]],
    ["new columns", NaiveBayes, (i) => [[{ [`x${i}`]: i }], [i % 2]]],
    ["new words", TextNB, (i) => [[`a${i} b${i} c${i}`], [i % 2]]],
  ])("%s", (_, Model, step) => {
    test.each([
      ["in batches", bySteps],
      ["in shards", byShards],
    ])("%s", (_, way) => {
      let work = 0;
      const { add } = Fit.prototype;
      vi.spyOn(Fit.prototype, "add").mockImplementation(function (part) {
        work += part.terms.measure(part.summary).numbers;
        add.call(this, part);
      });
      const [small, large] = [60, 600].map((steps) => {
        work = 0;
        times(steps, (i) => i)
          .reduce(way(step), new Model())
          .toJSON();
        return work;
      });
      expect(large / small).toBeLessThan(20);
    });
  });
});

test("any history of batches and merges equals one fit, and leaves every earlier model as it was", () => {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const random = generator(seed);
      const row = () => ({
        [`n${random.below(6)}`]: random.below(5) ? random.below(9) : null,
        [`c${random.below(4)}`]: `v${random.below(5)}`,
      });
      const rows = (count) => times(count, () => [row(), random.below(6)]);
      const columns = (pairs) => [pairs.map(([x]) => x), pairs.map(([, label]) => label)];
      const pool = times(2, () => rows(20)).map((seen) => ({ seen, model: new NaiveBayes().fit(...columns(seen)) }));
      for (let step = 0; step < 14; step++) {
        const [a, b, more] = [random.pick(pool), random.pick(pool), rows(1)];
        if (random.below(3) === 0) pool.push({ seen: [...a.seen, ...b.seen], model: a.model.merge(b.model) });
        else Object.assign(a, { seen: [...a.seen, ...more], model: a.model.partialFit(...columns(more)) });
        if (random.below(5) === 0) b.model.predictOne({});
      }
      const [fresh] = columns(rows(10));
      for (const { seen, model } of pool) {
        expect(model.predictProba(fresh)).toBeNear(new NaiveBayes().fit(...columns(seen)).predictProba(fresh), 1e-7);
      }
    }),
    { numRuns: 25 },
  );
});

test("a model that is merged twice gives each result only its own classes", () => {
  const one = (label) => new GaussianNB().fit([[1], [2]], [label, label]);
  const shared = one("a");
  const [first, second] = [shared.merge(one("b")), shared.merge(one("c"))];
  expect([shared.classes, first.classes, second.classes]).toEqual([["a"], ["a", "b"], ["a", "c"]]);
});

test("a record with no cell still counts toward the priors", () => {
  expect(new NaiveBayes().fit([{ x: 1 }], ["a"]).partialFit([{}], ["b"]).classPrior).toEqual([0.5, 0.5]);
});

test.each([
  () => new MultinomialNB({ alpha: [1, 2] }),
  () => new TextNB(),
  () => new NaiveBayes({ columns: { note: { type: "text", ngramRange: [1, 2] } } }),
])("options cannot be changed behind a model (%#)", (create) => {
  const frozen = (value) => typeof value !== "object" || (Object.isFrozen(value) && Object.values(value).every(frozen));
  expect(frozen(create().options)).toBe(true);
});

test("fit forgets how an earlier file was read", async () => {
  const { model } = await train(new Blob(["x,kind\n1,a\n2,a\n8,b\n9,b\n"]));
  expect(model.toJSON().source.target).toBe("kind");
  expect(model.fit([{ z: 1 }], ["c"]).toJSON().source).toBeUndefined();
});

test("a tokenizer must give its words at once", () => {
  expect(() => new TextNB({ tokenizer: async (text) => [text] })).toFailWith("INVALID_OPTION", /async/);
  const learn = (tokenizer) => () => new TextNB({ tokenizer }).fit(["a b", "!"], [1, 2]);
  expect(learn((text) => Promise.resolve([text]))).toFailWith("INVALID_OPTION", /promise/);
  expect(learn(() => {})).toFailWith("INVALID_OPTION", /undefined/);
  expect(learn((text) => text.match(/\w/g))().toJSON().statistics[0].keys).toEqual(["a", "b"]);
});

test("more probabilities than one array can hold are refused", () => {
  const model = new MultinomialNB().fit(
    times(5000, () => [1]),
    times(5000, (c) => c),
  );
  const rows = 1e6;
  expect(() => model.predictProba({ data: new Uint8Array(rows), rows, cols: 1 })).toFailWith(
    "LIMIT_EXCEEDED",
    /fewer rows/,
  );
});
