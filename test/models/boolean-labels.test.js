import { expect, test } from "vitest";
import { GaussianNB } from "../../src/index.js";

const X = [[0], [1], [8], [9]];
const more = [[2], [7], [10]];
const SPELLINGS = [
  [false, true],
  ["False", "True"],
  ["false", "true"],
  ["FALSE", "TRUE"],
];
const PAIRS = SPELLINGS.flatMap((own) => SPELLINGS.map((other) => [own, other]));

test.each(PAIRS)("a model of %j takes %j for its own classes", ([no, yes], [otherNo, otherYes]) => {
  const trained = () => new GaussianNB().fit(X, [no, no, yes, yes]);
  const y = [otherNo, otherYes, otherYes];
  const whole = new GaussianNB().fit([...X, ...more], [no, no, yes, yes, no, yes, yes]);
  expect(trained().score(more, y)).toBe(1);
  for (const model of [trained().partialFit(more, y), trained().merge(new GaussianNB().fit(more, y))]) {
    expect(model.classes).toEqual([no, yes]);
    expect(model.predictProba([[4.6]])).toBeNear(whole.predictProba([[4.6]]));
  }
});

test("spellings that come together stay apart", () => {
  const model = new GaussianNB().fit(X, ["True", "True", "no", "no"]).partialFit(more, ["True", "true", "true"]);
  expect(model.classes).toEqual(["True", "no", "true"]);
  expect(model.score([[0.5]], ["true"])).toBe(0);
});
