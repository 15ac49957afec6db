// Every kind of model, each with a maker of awkward rows that suit it: gaps, rare values and all.

import * as bayesfold from "../../src/index.js";
import { generator, times } from "./data.js";

const gappy = (random, value) => (random.below(12) === 0 ? Number.NaN : value);
const rare = (random, c) => Math.floor(-Math.log(random.uniform()) * (1 + c));

const reals = (random, c) => times(3, (j) => gappy(random, random.normal() * (1 + j) + c));
const counts = (random, c) => times(5, (j) => gappy(random, random.below(2) * rare(random, (c + j) % 3)));
const codes = (random, c) => times(3, () => gappy(random, rare(random, c)));
const words = (random, c) =>
  random.below(10) === 0 ? null : times(random.below(6), () => `w${rare(random, 4 * c + 2)}`).join(" ");
const records = (random, c) => ({
  size: gappy(random, random.normal() + c),
  ...(random.below(8) > 0 && { colour: `c${rare(random, c)}` }),
  age: gappy(random, random.below(20) + 3 * c),
  note: words(random, c),
  member: random.below(3) > c,
});

const mixed = { columns: { note: "text", age: { type: "binned", bins: 4 } } };

const entryOf = ([type, options, row]) => ({
  type,
  name: `${type} ${JSON.stringify(options)}`,
  create: (more) => new bayesfold[type]({ ...options, ...more }),
  /** The last row is all that its class has. */
  sample(seed, rows = 36) {
    const random = generator(seed);
    const classes = times(rows, (r) => (r === rows - 1 ? 3 : random.below(3)));
    return {
      X: classes.map((c) => row(random, c)),
      y: classes.map((c) => "cabd"[c]),
      weights: times(rows, () => random.below(4)),
    };
  },
});

export const ZOO = [
  ["GaussianNB", { varSmoothing: 1e-3 }, reals],
  ["MultinomialNB", { alpha: 0.5 }, counts],
  ["MultinomialNB", { alpha: 0, fitPrior: false }, counts],
  ["ComplementNB", {}, counts],
  ["ComplementNB", { norm: true }, counts],
  ["BernoulliNB", {}, counts],
  ["BernoulliNB", { alpha: 0 }, counts],
  ["CategoricalNB", {}, codes],
  ["PatternNB", { width: 3 }, reals],
  ["NaiveBayes", mixed, records],
  ["NaiveBayes", { ...mixed, numeric: "binned", alpha: 0.2 }, records],
  ["NaiveBayes", { columns: { note: "text", age: "poisson" } }, records],
  ["TextNB", {}, words],
  ["TextNB", { model: "complement", ngramRange: [1, 2] }, words],
  ["TextNB", { model: "bernoulli" }, words],
].map(entryOf);

/** The blend over records and over a matrix. Its weights do not merge exactly, so not every law of the zoo holds of it. */
export const BLENDS = [
  ["BlendNB", { columns: { size: "gaussian", colour: "categorical", note: "text" } }, records],
  ["BlendNB", {}, reals],
].map(entryOf);

/** Text models that choose or count their words in other ways. */
export const WORD_CHOICES = [
  ["TextNB", { minCount: 3, binary: true, stopWords: ["w1"] }, words],
  ["TextNB", { model: "bernoulli", maxFeatures: 5 }, words],
  ["TextNB", { model: "bayes" }, words],
  ["NaiveBayes", { columns: { note: { type: "text", maxFeatures: 5 } } }, records],
].map(entryOf);
