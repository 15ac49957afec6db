// What must hold of every model when rows are taken back, classes are renamed, or there are no rows at all.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { at, generator, times } from "../support/data.js";
import { BLENDS, WORD_CHOICES, ZOO } from "../support/zoo.js";

const { calibrate, loadModel } = bayesfold;

/** The blend's weights depend on the rows that they were fitted on, so blends are compared under the same ones. */
function underWeightsOf(model, other) {
  other.fitted.calibrate(model.fitted.calibration);
  return other;
}

function expectSame(model, other, rows) {
  expect(model.classes).toEqual(other.classes);
  const expected = underWeightsOf(model, other).predictJointLogProba(rows);
  expect(model.predictJointLogProba(rows)).toBeNear(expected, 1e-7);
  expect(loadModel(JSON.stringify(model)).predictJointLogProba(rows)).toBeNear(expected, 1e-7);
}

/** Halves, so that no column of the blend has so many values that its cells grow coarse, and stay so. */
function rounded(row) {
  const round = (cell) => (typeof cell === "number" ? Math.max(-7, Math.min(7, Math.round(cell))) / 2 : cell);
  return Array.isArray(row) ? row.map(round) : Object.fromEntries(Object.entries(row).map(([k, v]) => [k, round(v)]));
}

describe.each([...ZOO, ...BLENDS, ...WORD_CHOICES].map((each) => [each.name, each]))(
  "%s",
  (name, { type, create, sample: draw }) => {
    function sample(seed) {
      const { X, y } = draw(seed);
      const random = generator(seed);
      const weights = seed % 2 ? times(y.length, () => 0.1 + random.uniform()) : times(y.length, () => 1);
      return { X: type === "BlendNB" ? X.map(rounded) : X, y, weights, random };
    }
    const law = (name, holds, share = 1 / 8) =>
      test(name, () => {
        const numRuns = Math.ceil(share * fc.readConfigureGlobal().numRuns);
        fc.assert(
          fc.property(fc.noShrink(fc.nat()), (seed) => holds(sample(seed), sample(seed + 1).X)),
          { numRuns },
        );
      });
    const rowsOf = ({ X, y, weights }, rows) => [at(X, rows), at(y, rows), { sampleWeight: at(weights, rows) }];
    const all = times(36, (r) => r);

    law("learning and then unlearning equals never having learned", (data, fresh) => {
      const gone = all.filter((r) => r > 8 && (data.y[r] === "d" || data.random.below(2) === 0));
      const kept = all.filter((r) => !gone.includes(r));
      const model = create().fit(...rowsOf(data, all));
      model.predict(fresh);
      expectSame(model.unlearn(...rowsOf(data, gone)), create().fit(...rowsOf(data, kept)), fresh);
      expectSame(model.partialFit(...rowsOf(data, gone)), create().fit(...rowsOf(data, all)), fresh);
    });

    law(
      "rows leave one at a time, down to none, and it learns on",
      (data, fresh) => {
        const model = create().fit(...rowsOf(data, all));
        for (let left = 35; left >= 0; left--) {
          model.unlearn(...rowsOf(data, [left]));
          if (left % 5 === 1) expectSame(model, create().partialFit(...rowsOf(data, all.slice(0, left))), fresh);
        }
        expect(model.toJSON()).toEqual(create().toJSON());
        expect(model.partialFit(fresh, data.y).toJSON()).toEqual(create().partialFit(fresh, data.y).toJSON());
      },
      1 / 16,
    );

    law("renaming equals fitting with the new labels", (data, fresh) => {
      const names = new Map(Array.from(new Set(data.y), (label) => [label, data.random.pick("abcz")]));
      const model = create().fit(...rowsOf(data, all));
      const before = JSON.stringify(model);
      const renamed = model.renameClasses([...names]);
      const y = data.y.map((label) => names.get(label));
      expectSame(renamed, create().fit(...rowsOf({ ...data, y }, all)), fresh);
      renamed.unlearn(...rowsOf({ ...data, y }, [0, 1])).partialFit(fresh, y);
      expect(JSON.stringify(model)).toBe(before);
    });

    test("rows that it has not learned are refused, and nothing changes", () => {
      const { X, y } = sample(2);
      const model = create().fit(X, y);
      const before = JSON.stringify(model);
      const others = X.filter((_, r) => y[r] === "a");
      const refused = (...rows) => expect(() => model.unlearn(...rows)).toFailWith("INVALID_DATA", /learned/);
      refused([X[0], X[1]], [y[0], "new"]);
      refused([X[35]], ["d"], { sampleWeight: [2] });
      refused(sample(4).X.slice(0, others.length), Array(others.length).fill("a"));
      expect(JSON.stringify(model)).toBe(before);
    });

    test("models that share its statistics are left as they were", () => {
      const { X, y } = sample(2);
      const model = create().fit(X, y);
      const family = [model, model.withOptions({}), model.withDecision({ minConfidence: 0.5 }), create().merge(model)];
      family.push(model.merge(create().fit(X.slice(0, 3), y.slice(0, 3))));
      for (const [i, member] of family.entries()) {
        const others = family.filter((other) => other !== member);
        const before = JSON.stringify(others);
        member.unlearn([X[i]], [y[i]]);
        expect(JSON.stringify(others)).toBe(before);
      }
    });

    test("with no rows it saves, loads, merges and learns", () => {
      const { X, y } = sample(2);
      const json = JSON.stringify(create().withDecision({ minConfidence: 0.5 }));
      const [empty, fitted] = [bayesfold[type].fromJSON(json), create().withDecision({ minConfidence: 0.5 }).fit(X, y)];
      expect(empty.options).toEqual(create().options);
      expect(() => empty.predict(X)).toFailWith("NOT_FITTED");
      expect(() => empty.unlearn(X, y)).toFailWith("NOT_FITTED");
      expect(JSON.stringify(empty.merge(empty))).toBe(json);
      for (const model of [empty.merge(fitted), fitted.merge(empty), loadModel(json).partialFit(X, y)]) {
        expect(model.toJSON()).toEqual(fitted.toJSON());
      }
    });

    test("a calibration stays through unlearning, and follows a rename", () => {
      const { X, y } = sample(2);
      const model = calibrate(create(), X.slice(0, 35), y.slice(0, 35), { cv: 3 });
      const expected = model.predictProba(X).toArray();
      expect(model.partialFit(X, y).unlearn(X, y).predictProba(X).toArray()).toBeNear(expected);
      const swapped = model.renameClasses([
        ["a", "c"],
        ["c", "a"],
      ]);
      expect(swapped.predictProba(X).toArray()).toBeNear(expected.map((row) => row.toReversed()));
      const emptied = loadModel(model.unlearn(X.slice(0, 35), y.slice(0, 35)).toJSON());
      const relearn = () => emptied.partialFit(X, y).toJSON();
      // With no weights to keep, a model must be able to leave a row out.
      if (/BernoulliNB {"alpha":0}|"bayes"/.test(name)) expect(relearn).toFailWith("INVALID_OPTION", /cv/);
      else expect(relearn().calibration.offsets).toHaveLength(4);
    });

    test("withOptions equals fitting with those options, and predictTop ranks the probabilities", () => {
      const { X, y } = sample(2);
      const options = { ["fitPrior" in create().options ? "classPrior" : "priors"]: [0.1, 0.2, 0.3, 0.4] };
      const model = create().fit(X, y).withOptions(options);
      expectSame(model, create(options).fit(X, y), X);
      const ranked = model.predictProbaOne(X[0]).map((probability, c) => ({ label: model.classes[c], probability }));
      expect(model.predictTop(X[0], 3)).toEqual(ranked.sort((a, b) => b.probability - a.probability).slice(0, 3));
    });
  },
);
