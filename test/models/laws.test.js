// What must hold of every model.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { at, times } from "../support/data.js";
import { ZOO } from "../support/zoo.js";

const { crossValidate, kFold, leaveOneOut, loadModel, repeatedKFold, timeSeriesSplit } = bayesfold;

describe.each(ZOO.map((each) => [each.name, each]))("%s", (_, { type, create, sample }) => {
  const law = (name, holds, share = 1 / 4) =>
    test(name, () => {
      const numRuns = Math.ceil(share * fc.readConfigureGlobal().numRuns);
      fc.assert(
        fc.property(fc.noShrink(fc.nat()), (seed) => holds(sample(seed), sample(seed + 1).X)),
        { numRuns },
      );
    });
  const expectSame = (model, other, rows) => {
    expect(model.classes).toEqual(other.classes);
    expect(model.predictJointLogProba(rows)).toBeNear(other.predictJointLogProba(rows));
  };

  law("batches equal one fit, down to a row at a time", ({ X, y }, fresh) => {
    const model = create().fit(X.slice(0, 9), y.slice(0, 9));
    for (let r = 9; r < X.length; r += 1 + (r % 4)) {
      model.partialFit(X.slice(r, r + 1 + (r % 4)), y.slice(r, r + 1 + (r % 4))).predict(fresh);
    }
    expectSame(model, create().fit(X, y), fresh);
  });

  law("shards equal one fit, and are left as they were", ({ X, y }, fresh) => {
    const [a, b] = [[0, 15], [15]].map((ends) => create().fit(X.slice(...ends), y.slice(...ends)));
    const before = JSON.stringify([a, b]);
    const merged = b.merge(a);
    expectSame(merged, create().fit(X, y), fresh);
    merged.partialFit(fresh, y);
    expect(JSON.stringify([a, b])).toBe(before);
  });

  law("weights equal repeats", ({ X, y, weights }, fresh) => {
    const repeats = weights.flatMap((weight, r) => times(weight, () => r));
    expectSame(create().fit(X, y, { sampleWeight: weights }), create().fit(at(X, repeats), at(y, repeats)), fresh);
  });

  law("a saved model equals the live one, and goes on learning", ({ X, y }, fresh) => {
    const live = create().fit(X, y);
    const loaded = bayesfold[type].fromJSON(JSON.stringify(live));
    expect(loadModel(live.toJSON()).predictProba(fresh)).toBeNear(live.predictProba(fresh), 1e-14);
    expectSame(loaded.partialFit(fresh, y), live.partialFit(fresh, y), X);
  });

  law("one row, its explanation and a batch agree", ({ X, y }, fresh) => {
    const model = create().fit(X, y);
    const [joint, proba] = [model.predictJointLogProba(fresh), model.predictProba(fresh)];
    for (const [r, row] of fresh.entries()) {
      const { baseline, features, predicted } = model.explain(row);
      const sums = baseline.map((start, c) =>
        features.reduce((sum, { contributions }) => sum + contributions[c], start),
      );
      expect(sums).toBeNear(joint.row(r));
      expect(model.predictProbaOne(row)).toBeNear(proba.row(r));
      expect(proba.row(r)[model.classes.indexOf(predicted)]).toBeNear(Math.max(...proba.row(r)));
      expect(proba.row(r).reduce((sum, p) => sum + p)).toBeNear(1);
    }
  });

  const splitters = {
    kFold: kFold(4, { seed: 1 }),
    repeats: repeatedKFold(3, { repeats: 2 }),
    timeSeries: timeSeriesSplit(2),
    leaveOneOut: leaveOneOut(),
  };
  for (const [name, cv] of Object.entries(splitters)) {
    law(
      `${name} equals a refit for each fold`,
      ({ X, y, weights }) => {
        for (const sampleWeight of [undefined, weights.map((weight) => weight / 3)]) {
          const { classes, outOfFold } = crossValidate(create(), X, y, { cv, sampleWeight });
          for (const [f, { train, test: rows }] of [...cv.split(y)].entries()) {
            const model = create().fit(at(X, train), at(y, train), {
              sampleWeight: sampleWeight && at(sampleWeight, train),
            });
            const expected = model
              .predictProba(at(X, rows))
              .toArray()
              .map((p) => classes.map((label) => p[model.classes.indexOf(label)] ?? 0));
            expect(outOfFold.probabilities.toArray().filter((_, i) => outOfFold.folds[i] === f)).toBeNear(expected);
          }
        }
      },
      1 / 10,
    );
  }

  test("a failed fit or batch changes nothing", () => {
    const { X, y } = sample(1);
    const model = create().fit(X, y);
    const before = JSON.stringify(model);
    expect(() => model.partialFit([...X, 7], [...y, "new"])).toFailWith("INVALID_DATA", /Row 36/);
    expect(() => model.fit(X, y.slice(1))).toFailWith("INVALID_DATA", /36 rows but 35 labels/);
    expect(() => model.fit([], [])).toFailWith("INVALID_DATA", /no rows/);
    expect(JSON.stringify(model)).toBe(before);
  });

  test("refuses to predict before it is fitted", () => {
    expect(() => create().predict(sample(1).X)).toFailWith("NOT_FITTED");
  });
});
