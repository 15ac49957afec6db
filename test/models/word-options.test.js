import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  BlendNB,
  calibrate,
  crossValidate,
  GaussianNB,
  kFold,
  leaveOneOut,
  loadModel,
  NaiveBayes,
  TextNB,
  tune,
} from "../../src/index.js";
import { at, generator, golden, times } from "../support/data.js";

const MODELS = ["multinomial", "complement", "bernoulli"];
const { documents, y, cases } = golden("words");
const records = documents.map((body, r) => ({ body, size: r % 7 }));
const withBody = (own, shared) => ({ ...shared, columns: { body: { type: "text", ...own } } });

/** The words of a document that a model scores. */
const scored = (model, document) =>
  model.explain(document).features.flatMap(({ name, skipped, value }) => (skipped || value === null ? [] : name));

describe("equals CountVectorizer refitted in each fold", () => {
  const everyEighth = (model, X) =>
    Array.from(crossValidate(model, X, y, { cv: kFold(4) }).outOfFold.probabilities).filter((_, r) => r % 8 === 0);

  test.each(cases)("$options", ({ options, proba }) => {
    const { model: text, priors, ...own } = options;
    const bodies = documents.map((body) => ({ body }));
    expect(everyEighth(new TextNB(options), documents)).toBeNear(proba);
    expect(everyEighth(new NaiveBayes(withBody(own, { text, priors })), bodies)).toBeNear(proba);
    expect(everyEighth(new NaiveBayes(withBody({}, { ...own, text, priors })), bodies)).toBeNear(proba);
  });
});

/** Few words in few rows, so that ties and limits are met all the time. */
const scenarios = fc
  .record({
    seed: fc.nat(),
    weighted: fc.constantFrom("no", "whole", "tenths"),
    options: fc.record({
      model: fc.constantFrom(...MODELS),
      alpha: fc.constantFrom(1, 0.3, 0),
      binary: fc.boolean(),
      minCount: fc.constantFrom(null, 1, 2, 3, 6),
      maxFeatures: fc.constantFrom(null, 1, 2, 4, 7, 12, 50),
      ngramRange: fc.constantFrom([1, 1], [1, 2]),
    }),
  })
  .map(({ seed, weighted, options }) => {
    const { below } = generator(seed);
    const document = () => times(below(7), () => `w${below(1 + below(16))}`).join(" ");
    const weight = { no: () => 1, whole: () => 1 + below(3), tenths: () => (1 + below(9)) / 10 }[weighted];
    const X = times(15, () => (below(10) === 0 ? null : document()));
    return { options, X, y: times(15, (r) => r % 3), sampleWeight: times(15, weight) };
  });

const fitOn = (options, { X, y, sampleWeight }, rows = [...y.keys()]) =>
  new TextNB(options).fit(at(X, rows), at(y, rows), { sampleWeight: at(sampleWeight, rows) });

describe("minCount and maxFeatures", () => {
  test("score as a model that never met the other words", () => {
    fc.assert(
      fc.property(scenarios, (data) => {
        const options = { ...data.options, ngramRange: [1, 1] };
        const { minCount, maxFeatures, ...plain } = options;
        const tenths = new Map();
        for (const [r, document] of data.X.entries()) {
          const words = document?.match(/\w+/g) ?? [];
          for (const word of options.binary || options.model === "bernoulli" ? new Set(words) : words) {
            tenths.set(word, (tenths.get(word) ?? 0) + Math.round(10 * data.sampleWeight[r]));
          }
        }
        const kept = [...tenths.keys()]
          .sort()
          .filter((word) => tenths.get(word) >= 10 * minCount)
          .sort((a, b) => tenths.get(b) - tenths.get(a))
          .slice(0, maxFeatures ?? undefined);
        const tokenizer = (text) => text.split(" ").filter((word) => kept.includes(word));
        const expected = fitOn({ ...plain, tokenizer }, data).predictProba(data.X);
        const model = fitOn(options, data);
        expect(model.predictProba(data.X)).toBeNear(expected);
        expect(data.X.map((row) => model.predictProbaOne(row))).toBeNear(expected);
      }),
    );
  });

  test.each([
    ["leave-one-out", leaveOneOut()],
    ["k-fold", kFold(4)],
  ])("are chosen again in each fold of %s", (_, cv) => {
    fc.assert(
      fc.property(scenarios, (data) => {
        const { options, X, y, sampleWeight } = data;
        const expected = [];
        for (const { train, test } of cv.split(y)) {
          const model = fitOn(options, data, train);
          for (const r of test) expected[r] = model.predictProbaOne(X[r]);
        }
        const { outOfFold } = crossValidate(new TextNB(options), X, y, { cv, sampleWeight });
        expect(outOfFold.probabilities).toBeNear(expected);
      }),
    );
  });

  test("are chosen again after online learning and merging", () => {
    fc.assert(
      fc.property(scenarios, (data) => {
        const { options, X, y, sampleWeight } = data;
        const expected = fitOn(options, data).predictProba(X);
        const online = new TextNB(options);
        for (const r of y.keys()) online.partialFit([X[r]], [y[r]], { sampleWeight: [sampleWeight[r]] }).predict(X);
        expect(online.predictProba(X)).toBeNear(expected);
        const [late, early] = [times(8, (r) => 14 - r), times(7, (r) => r)].map((rows) => fitOn(options, data, rows));
        expect(late.merge(early).predictProba(X)).toBeNear(expected);
      }),
    );
  });

  test("are chosen again after unlearning", () => {
    fc.assert(
      fc.property(scenarios, (data) => {
        const { options, X, y, sampleWeight } = data;
        const model = fitOn(options, data);
        model.predict(X);
        model.unlearn(X.slice(9), y.slice(9), { sampleWeight: sampleWeight.slice(9) });
        const rest = times(9, (r) => r);
        expect(model.predictProba(X)).toBeNear(fitOn(options, data, rest).predictProba(X));
      }),
    );
  });

  test("break ties by code point, not by UTF-16 unit", () => {
    const words = ["\u{10428}x", "\ufa0ex", "zzz", "zz"];
    const model = new TextNB({ tokenizer: (text) => text.split(" ") }).fit(words, [0, 1, 0, 1]);
    const kept = (maxFeatures) => scored(model.withOptions({ maxFeatures }), words.join(" "));
    expect([1, 2, 3].map(kept)).toEqual([words.slice(3), words.slice(2), words.slice(1)]);
  });

  test("change without a recount", () => {
    const limits = { minCount: 12, maxFeatures: 15 };
    for (const [Model, X, optionsOf] of [
      [TextNB, documents, (own) => own],
      [NaiveBayes, records, withBody],
      [NaiveBayes, records, (shared) => withBody({}, shared)],
    ]) {
      const trained = (own) => new Model(optionsOf(own)).fit(X, y);
      const changed = trained({ maxFeatures: 3 }).withOptions(optionsOf(limits));
      expect(changed.predictProba(X)).toEqual(trained(limits).predictProba(X));
      expect(changed.withOptions(optionsOf({ minCount: null, maxFeatures: null })).toJSON()).toEqual(
        trained({}).toJSON(),
      );
      for (const own of [{ binary: true }, { stopWords: ["of"] }]) {
        expect(() => changed.withOptions(optionsOf(own))).toFailWith("INVALID_OPTION", /changes what is counted/);
      }
    }
  });

  test("are tuned on one reading of the documents", () => {
    let calls = 0;
    const tokenizer = (text) => ++calls && text.split(" ");
    const columns = [null, 3, 10].map((maxFeatures) => withBody({ tokenizer, maxFeatures }).columns);
    const { results } = tune(new NaiveBayes({ columns: columns[0] }), records, y, {
      grid: { columns, minCount: [1, 20] },
      scoring: "logLoss",
    });
    // Once for the search, and once to fit the winner.
    expect(calls).toBe(2 * documents.length);
    for (const { params, score } of results) {
      expect(score).toBeNear(crossValidate(new NaiveBayes(params), records, y).logLoss);
    }
  });
});

describe("stopWords", () => {
  test("are matched in any case or form, and dropped before n-grams", () => {
    const model = new TextNB({ stopWords: ["The", "ＯＦ", "CAFE\u0301"], ngramRange: [1, 2] });
    const document = "THE king of Café Spain the";
    expect(scored(model.fit([document], [0]), document)).toEqual(["king", "spain", "king spain"]);
  });

  test("are dropped all through a long document", () => {
    const { below } = generator(1);
    const words = times(5000, () => "w".repeat(1 + below(30)) + below(3));
    const stopWords = words.filter((word) => word.endsWith("0"));
    const counts = (options, list) =>
      new TextNB({ ...options, ngramRange: [1, 2] }).fit([list.join(" ")], [0]).toJSON().statistics;
    const rest = words.filter((word) => !word.endsWith("0"));
    expect(counts({ stopWords }, words)).toEqual(counts({}, rest));
  });

  test("match what a custom tokenizer returns", () => {
    const tokenizer = (text) => text.replace("http", "URL").split(",");
    const options = { tokenizer, stopWords: ["New York", "URL"] };
    const document = "new york,http,york";
    expect(scored(new TextNB(options).fit([document], [0]), document)).toEqual(["york"]);
    const blend = new BlendNB(withBody(options)).fit([{ body: document }], [0]);
    expect(blend.toJSON().statistics[0].keys).toEqual(["york"]);
  });

  test("give a blend of the texts without them", () => {
    const without = records.map((record) => ({ ...record, body: record.body.replace(/The|of/g, "") }));
    const model = new BlendNB(withBody({ stopWords: ["the", "of"] })).fit(records, y);
    const expected = new BlendNB(withBody({})).fit(without, y).predictProba(without);
    expect(loadModel(JSON.stringify(model)).predictProba(records)).toBeNear(expected);
  });
});

test("a column can opt out of what it inherits", () => {
  const shared = { stopWords: ["of"], binary: true, maxFeatures: 3 };
  const trained = (own) => new NaiveBayes(withBody(own, shared)).fit(records, y);
  const model = loadModel(JSON.stringify(trained({ stopWords: null, binary: false, maxFeatures: null })));
  expect(model.predictProba(records)).toEqual(new NaiveBayes(withBody({})).fit(records, y).predictProba(records));
  expect(() => trained({ stopWords: null }).merge(trained({}))).toFailWith("INCOMPATIBLE_MODELS", /columns/);
});

test.each([
  [TextNB, { minCount: 0 }, /minCount must be a whole number of at least 1/],
  [TextNB, { minCount: 0.05 }, /minCount must be a whole number/],
  [TextNB, { maxFeatures: "10" }, /maxFeatures must be a whole number/],
  [TextNB, { binary: 1 }, /binary must be true or false/],
  [TextNB, { stopWords: "english" }, /stopWords must be an array of strings/],
  [TextNB, { stopWords: ["a", 1] }, /stopWords must be an array of strings/],
  [TextNB, { stopWords: ["of"], analyzer: "char" }, /stopWords.*"char"/],
  [NaiveBayes, withBody({ stopWords: ["of"] }, { analyzer: "char_wb" }), /stopWords.*"char_wb"/],
  [NaiveBayes, withBody({ analyzer: "char" }, { stopWords: ["of"] }), /stopWords.*"char"/],
  [NaiveBayes, { columns: { size: { type: "gaussian", minCount: 2 } } }, /no option "minCount"/],
  [BlendNB, withBody({ binary: false }), /no option "binary"/],
])("%o refuses %j", (Model, options, pattern) => {
  expect(() => new Model(options)).toFailWith("INVALID_OPTION", pattern);
});

describe("the model file", () => {
  test.each([{ minCount: 1 }, { maxFeatures: 9 }, { binary: true }, { stopWords: ["of"] }])("keeps %j", (own) => {
    for (const [model, X] of [
      [new TextNB(own), documents],
      [new NaiveBayes(withBody(own)), records],
    ]) {
      const file = model.fit(X, y).toJSON();
      expect(loadModel(JSON.stringify(file)).predictProba(X)).toEqual(model.predictProba(X));
    }
  });

  test("is unchanged by options that ask for nothing", () => {
    const nothing = { minCount: null, maxFeatures: null, binary: false, stopWords: [] };
    const saved = (model, X) => JSON.stringify(model.fit(X, y));
    expect(saved(new TextNB(nothing), documents)).toBe(saved(new TextNB(), documents));
    expect(saved(new NaiveBayes(withBody(nothing, nothing)), records)).toBe(
      saved(new NaiveBayes(withBody({})), records),
    );
  });
});

describe("prune", () => {
  test("predicts and explains identically, saved or not", () => {
    fc.assert(
      fc.property(scenarios, (data) => {
        const model = fitOn(data.options, data);
        for (const small of [model.prune(), loadModel(JSON.stringify(model.prune()))]) {
          expect(small.predictJointLogProba(data.X)).toBeNear(model.predictJointLogProba(data.X), 1e-13);
          expect(small.explain(data.X[0])).toBeNear(model.explain(data.X[0]), 1e-13);
        }
      }),
    );
  });

  test("saves only the chosen words, and leaves the model as it was", () => {
    const model = new TextNB({ maxFeatures: 5 }).fit(documents, y);
    const before = JSON.stringify(model);
    const kept = scored(model, documents.join(" "));
    expect(kept).toHaveLength(5);
    expect(model.prune().toJSON().statistics[0].keys).toEqual(kept);
    expect(JSON.stringify(model)).toBe(before);
  });

  test("keeps other columns, the calibration and the decision, and shares no learning", () => {
    const base = new NaiveBayes(withBody({ minCount: 20 }));
    const model = calibrate(base, records, y).withDecision({ minConfidence: 0.9 });
    const small = model.prune();
    const before = JSON.stringify(model);
    expect(JSON.stringify(small).length).toBeLessThan(before.length);
    expect(small.predictProba(records)).toEqual(model.predictProba(records));
    expect(small.decision).toEqual(model.decision);
    small.partialFit(records.slice(0, 5), y.slice(0, 5)).predict(records);
    expect(JSON.stringify(model)).toBe(before);
  });

  test("cuts a blend down to its most counted words and pairs", () => {
    const model = new BlendNB(withBody({ maxFeatures: 30 })).fit(records, y);
    const small = loadModel(JSON.stringify(model.prune()));
    const { keys } = small.toJSON().statistics[0];
    expect([keys.length, keys.some((key) => key.includes(" "))]).toEqual([30, true]);
    // With the limit lifted, it can only be scoring what is left.
    const expected = small.withOptions(withBody({})).predictProba(records);
    expect(model.predictProba(records)).toEqual(expected);
    expect(records.map((record) => model.predictProbaOne(record))).toBeNear(expected);
  });

  test("counts a word that it dropped from 0 again", () => {
    const small = new TextNB({ minCount: 2 }).fit(["aa aa bb"], [0]).prune();
    expect(scored(small.partialFit(["bb"], [1]), "aa bb")).toEqual(["aa"]);
    expect(scored(small.partialFit(["bb"], [1]), "aa bb")).toEqual(["aa", "bb"]);
  });

  test("cannot unlearn a word that it dropped", () => {
    const small = new TextNB({ minCount: 2 }).fit(["aa aa bb", "aa"], [0, 0]).prune();
    expect(() => small.unlearn(["aa aa bb"], [0])).toFailWith("INVALID_DATA", /has not learned/);
  });

  test("copies a model that has nothing to leave out", () => {
    const model = new GaussianNB().fit([[1], [2], [4]], [0, 0, 1]);
    expect(model.prune()).not.toBe(model);
    expect(model.prune().toJSON()).toEqual(model.toJSON());
  });
});
