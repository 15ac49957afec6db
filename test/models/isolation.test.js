// Models share one working memory, and none may see what another left in it.

import { expect, test } from "vitest";
import { ZOO } from "../support/zoo.js";

test.each(ZOO.map((each) => [each.name, each]))("two of %s can take turns", (_, { create, sample }) => {
  const [first, second] = [1, 2].map((seed) => {
    const { X, y } = sample(seed);
    const model = create().fit(X, y);
    return { model, X, expected: X.map((row) => model.predictProbaOne(row)) };
  });
  for (const { model, X, expected } of [first, second, first, first, second]) {
    expect(model.predictProba(X).toArray()).toBeNear(expected);
  }
});
