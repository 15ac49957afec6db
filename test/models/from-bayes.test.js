import bayes from "bayes";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { crossValScore, fromBayes, leaveOneOut, loadModel, TextNB } from "../../src/index.js";
import { times } from "../support/data.js";

const WORDS = "Free free WIN win! (call) c++ £5 naïve мир ёж 你好 don't a_b 12:30 [x] now\u00a0then ? ﬁne".split(" ");
const text = fc.array(fc.constantFrom(...WORDS, "", "\n"), { maxLength: 12 }).map((words) => words.join(" "));
const sample = (count, seed) => fc.sample(text, { numRuns: count, seed });
// Classes of different sizes, so that no scores tie.
const labelsFor = (texts) => texts.map((_, r) => ["spam", "ham", "ham", "10", "ham", "spam", "ham"][r % 7]);

async function trained(texts, options) {
  const classifier = bayes(options);
  for (const [r, label] of labelsFor(texts).entries()) await classifier.learn(texts[r], label);
  return classifier;
}

/** The package's own scores, which it does not return, from its own parts. */
const scoresOf = (classifier, labels, document) =>
  labels.map((label) =>
    classifier
      .tokenizer(document)
      .reduce(
        (sum, word) => sum + Math.log(classifier.tokenProbability(word, label)),
        Math.log(classifier.docCount[label] / classifier.totalDocuments),
      ),
  );

const unseen = sample(80, 2).map((document, r) => `${document}${" never learned".repeat(r % 4)}`);

async function expectSame(model, classifier) {
  const expected = await Promise.all(unseen.map((document) => classifier.categorize(document)));
  expect(new Set(expected).size).toBeGreaterThan(1);
  expect(model.predict(unseen)).toEqual(expected);
  expect(unseen.map((document) => model.predictOne(document))).toEqual(expected);
  const scores = unseen.flatMap((document) => scoresOf(classifier, model.classes, document));
  expect(model.predictJointLogProba(unseen).data).toBeNear(scores, 1e-10);
}

describe.each([
  ["its own tokenizer", {}, []],
  ["a custom tokenizer", { tokenizer: (document) => document.split(/(\s)/) }, []],
  ["words that objects have as properties", {}, ["constructor toString", "constructor __proto__ free"]],
])("a classifier with %s", (_, options, more) => {
  const texts = [...sample(60, 1), ...more];

  test("keeps its predictions, saved and opened too", async () => {
    const classifier = await trained(texts, options);
    const model = fromBayes(classifier.toJson(), options);
    await expectSame(model, classifier);
    await expectSame(loadModel(JSON.stringify(model), options), classifier);
  });

  test("learns on as the package does", async () => {
    const classifier = await trained(texts, options);
    const model = fromBayes(JSON.parse(classifier.toJson()), options);
    for (const document of sample(10, 3)) {
      await classifier.learn(`${document} Brand new`, "other");
      model.partialFit([`${document} Brand new`], ["other"]);
    }
    await expectSame(model, classifier);
  });
});

test("every character divides words, or does not, as in the package", () => {
  const document = times(0x3100, (point) => `${point}${String.fromCodePoint(point)}x`).join(" ");
  const { keys } = new TextNB({ model: "bayes" }).fit([document], ["a"]).toJSON().statistics[0];
  expect(new Set(keys)).toEqual(new Set(bayes().tokenizer(document)));
});

test("leave-one-out equals the package without each row", async () => {
  const texts = sample(21, 4);
  const y = labelsFor(texts);
  const expected = [];
  for (const [out, document] of texts.entries()) {
    const classifier = bayes();
    for (const r of texts.keys()) if (r !== out) await classifier.learn(texts[r], y[r]);
    expected.push(Number((await classifier.categorize(document)) === y[out]));
  }
  expect(crossValScore(new TextNB({ model: "bayes" }), texts, y, { cv: leaveOneOut() })).toEqual(expected);
});

test("a classifier that has learned nothing starts empty", () => {
  expect(fromBayes(bayes().toJson()).partialFit(["Hello"], ["a"]).classes).toEqual(["a"]);
});

test("a custom tokenizer is asked for if the words show that there was one", async () => {
  const classifier = await trained(["win! now"], { tokenizer: (document) => document.split(" ") });
  expect(() => fromBayes(classifier.toJson())).toFailWith(
    "INVALID_MODEL",
    /"win!".*fromBayes\(json, \{ tokenizer \}\)/,
  );
});

test.each([
  ["{", /not valid JSON/],
  [{ vocabulary: {} }, /no docCount/],
  [{ vocabulary: { a: true }, docCount: { x: 1 }, wordCount: { x: 1 }, wordFrequencyCount: { x: { a: 5 } } }, /counts/],
])("%j is refused", (json, pattern) => {
  expect(() => fromBayes(json)).toFailWith("INVALID_MODEL", pattern);
});

test.each([{ ngramRange: [1, 2] }, { minCount: 2 }, { stopWords: ["a"] }])("it takes no %j", (options) => {
  expect(() => new TextNB({ model: "bayes", ...options })).toFailWith("INVALID_OPTION", /does not take/);
});

test("an imported model unlearns and renames to what the package would have learned", async () => {
  const texts = sample(60, 1);
  const labels = labelsFor(texts);
  const model = fromBayes((await trained(texts)).toJson()).unlearn(texts.slice(30), labels.slice(30));
  await expectSame(model, await trained(texts.slice(0, 30)));

  const joined = bayes();
  for (let r = 0; r < 30; r++) await joined.learn(texts[r], labels[r] === "10" ? "spam" : labels[r]);
  const renamed = model.renameClasses([["10", "spam"]]);
  await expectSame(renamed.withOptions({ alpha: 3 }).withOptions({ alpha: 1 }), joined);
  expect(renamed.predictTop(unseen[1], 1)[0].label).toBe(await joined.categorize(unseen[1]));
});
