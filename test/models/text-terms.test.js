import { describe, expect, test } from "vitest";
import { engine } from "../../src/engine/backend.js";
import { Classifier } from "../../src/models/classifier.js";
import { bindMembers } from "../../src/models/held-out.js";
import { Terms } from "../../src/models/terms.js";
import { explainerOf } from "../../src/parameters/explain.js";
import { scoreMembers } from "../../src/terms/scoring/members.js";
import { textTerms } from "../../src/terms/text/blended.js";

/** Class 2 has one row, and class 3 has none. */
const LABELS = [0, 1, 2, 3];
const ROWS = [
  ["win a big prize now", 0, 1],
  ["Win win win big money", 0, 2.5],
  ["claim your big prize today", 0, 1],
  ["see you at lunch today", 1, 0.3],
  ["lunch at noon, see you", 1, 1],
  ["big café lunch now", 1, 4],
  ["unheard elsewhere", 1, 1],
  ["today", 0, 1],
  [null, 0, 2],
  ["", 1, 1],
  ["the big prize at lunch", 2, 1],
].map(([text, label, weight]) => ({ text, label, weight }));
const QUERIES = ["big prize at noon", "win win novel prize", "café", "never met", "prize big", "?!", "", null];

const splitWords = (text) => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
const wordsOf = (words) => words.map((word) => JSON.stringify([word]));
const pairsOf = (words) => words.slice(1).map((word, i) => JSON.stringify([words[i], word]));
const RULES = {
  words: { tokensOf: wordsOf, alpha: 0.1, sign: 1 },
  wordPairs: { tokensOf: pairsOf, alpha: 0.1, sign: 1 },
  complement: { tokensOf: (words) => [...wordsOf(words), ...pairsOf(words)], alpha: 1, sign: -1 },
};
const NAMES = Object.keys(RULES);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function oracle(name, rows, text, split = splitWords) {
  const { tokensOf, alpha, sign } = RULES[name];
  const present = (document) => [...new Set(document ? tokensOf(split(document)) : [])];
  const vocabulary = new Set(rows.flatMap((row) => present(row.text)));
  const known = present(text).filter((token) => vocabulary.has(token));
  return LABELS.map((c) => {
    const counted = rows.filter(({ label }) => (label === c) === sign > 0);
    const total = sum(counted.map((row) => row.weight * present(row.text).length));
    const count = (token) => sum(counted.map((row) => row.weight * present(row.text).includes(token)));
    const logs = known.map((token) => sign * Math.log((count(token) + alpha) / (total + alpha * vocabulary.size)));
    return (3 * sum(logs)) / Math.sqrt(Math.max(known.length, 1));
  });
}

function termsOf(options = {}) {
  const list = Object.entries(textTerms("note", options)).map(([member, term]) => ({
    ...term,
    member,
    positions: [0],
    columns: [0],
  }));
  return new Terms(list, 1);
}

const encode = (terms, data) => terms.encode({ data, rows: data.length });
const classifierOf = (terms, summary) => new Classifier({ settings: {} }, terms, LABELS, summary);

function learn(rows, terms = termsOf(), learns = () => true) {
  const batch = encode(
    terms,
    rows.map(({ text }) => text),
  );
  const ofRow = Int32Array.from(rows, ({ label }, r) => (learns(r) ? label : -1));
  const strata = { groups: 1, classes: LABELS.length, ofRow, weights: Float64Array.from(rows, (row) => row.weight) };
  return { model: classifierOf(terms, terms.accumulate(batch, strata)[0]), batch, strata };
}

/** Row by row, each term's scores in turn. */
function scoreBlocks(model, batch, strata, learned) {
  const all = [];
  scoreMembers(
    batch,
    strata,
    () => bindMembers(model, batch, learned),
    (scores) => all.push(...scores),
  );
  return all;
}

function score(model, texts) {
  const strata = { groups: 1, classes: LABELS.length, ofRow: new Int32Array(texts.length) };
  return scoreBlocks(model, encode(model.terms, texts), strata, false);
}

const tallyOf = (text) => ({ row: [text ?? Number.NaN], sums: new Float64Array(LABELS.length) });

/** The entries of an explanation that counts only these of a model's estimates. */
function explainBy(estimates, text) {
  const input = { form: "typed", count: 1, names: ["note"], rules: [{ holds: "text" }] };
  const terms = estimates.map(({ parameters }) => ({ ...parameters, weight: 1 }));
  const scorers = estimates.map(({ term }) => term.scorers.row);
  return explainerOf({ classes: LABELS, input, terms }, scorers)(tallyOf(text));
}

/** An entry for each term, explained alone. */
const explain = (model, text) => model.estimates.flatMap((estimate) => explainBy([estimate], text));

const expected = (rows, texts, split) =>
  texts.flatMap((text) => NAMES.flatMap((name) => oracle(name, rows, text, split)));
const near = (values) => values.map((value) => expect.closeTo(value, 10));

describe("a text column's terms", () => {
  test("score blocks by their formulas", () => {
    expect(score(learn(ROWS).model, QUERIES)).toEqual(near(expected(ROWS, QUERIES)));
  });

  test("add to the picked rows of a block, and to no others", () => {
    const { model } = learn(ROWS);
    const batch = encode(model.terms, QUERIES);
    const { scratch } = engine();
    const scores = scratch.frame(() => {
      const [picks, joint] = [scratch.ints(2), scratch.floats(2 * LABELS.length)];
      picks.array.set([1, 0]);
      joint.array.fill(7);
      model.bind(batch)(batch.stage(Int32Array.of(0, 1)), picks, 1, joint);
      return Array.from(joint.array);
    });
    const totals = LABELS.map((c) => 7 + sum(NAMES.map((name) => oracle(name, ROWS, QUERIES[1])[c])));
    expect(scores).toEqual(near([7, 7, 7, 7, ...totals]));
  });

  test.each(QUERIES)("score and explain the row %j", (text) => {
    const { model } = learn(ROWS);
    const features = explain(model, text);
    const tally = tallyOf(text);
    for (const { term, parameters } of model.estimates) term.scorers.row(parameters, tally);
    const totals = near(LABELS.map((c) => sum(NAMES.map((name) => oracle(name, ROWS, text)[c]))));
    expect(features.flatMap(({ contributions }) => contributions)).toEqual(near(expected(ROWS, [text])));
    expect([...tally.sums]).toEqual(totals);
    expect(explainBy(model.estimates, text)).toMatchObject([{ name: "note", contributions: totals }]);
  });

  test("score each their own tokens, and skip the unknown", () => {
    const { model } = learn(ROWS);
    const text = "big prize novel big";
    const scored = explain(model, text).map(({ words }) =>
      words.filter((word) => !word.skipped).map(({ name }) => name),
    );
    expect(scored).toEqual([["big", "prize"], ["big prize"], ["big", "prize", "big prize"]]);

    const [{ words, contributions }] = explainBy(model.estimates, text);
    const listed = words.map(({ name, skipped }) => (skipped ? `-${name}` : name));
    expect(listed).toEqual(["big", "prize", "-novel", "big prize", "-prize novel", "-novel big"]);
    expect(contributions).toEqual(near(LABELS.map((c) => sum(words.map((word) => word.contributions[c])))));
  });

  test("score a held-out row as a refit without it does", () => {
    const { model, batch, strata } = learn(ROWS);
    const refits = ROWS.flatMap(({ text }, r) => score(learn(ROWS.toSpliced(r, 1)).model, [text]));
    expect(refits).toEqual(near(ROWS.flatMap(({ text }, r) => expected(ROWS.toSpliced(r, 1), [text]))));
    expect(scoreBlocks(model, batch, strata, true)).toEqual(near(refits));
  });

  test.each([{ minCount: 2 }, { minCount: 4 }, { maxFeatures: 5 }, { maxFeatures: 14 }])(
    "choose their tokens again without a held-out row, under %j",
    (limits) => {
      const { model, batch, strata } = learn(ROWS, termsOf(limits));
      const refits = ROWS.flatMap(({ text }, r) => score(learn(ROWS.toSpliced(r, 1), termsOf(limits)).model, [text]));
      expect(scoreBlocks(model, batch, strata, true)).toEqual(near(refits));
    },
  );

  test("score a held-out row whose probability is too small for a double", () => {
    const words = Array.from({ length: 200 }, (_, i) => String.fromCharCode(97 + (i % 26), 97 + i / 26));
    const rows = [0, 0, 1].map((label) => ({ text: words.join(" "), label, weight: 1 }));
    const { model, batch, strata } = learn(rows);
    const refits = rows.flatMap(({ text }, r) => score(learn(rows.toSpliced(r, 1)).model, [text]));
    expect(scoreBlocks(model, batch, strata, true)).toEqual(near(refits));
  });

  test("do not know the tokens that only another fold has", () => {
    const learns = (r) => r % 2 === 0;
    const { model, batch, strata } = learn(ROWS, termsOf(), learns);
    const texts = ROWS.map(({ text }) => text);
    const answers = near(
      expected(
        ROWS.filter((_, r) => learns(r)),
        texts,
      ),
    );
    expect(scoreBlocks(model, batch, { ...strata, ofRow: new Int32Array(ROWS.length) }, false)).toEqual(answers);
    expect(texts.flatMap((text) => explain(model, text).flatMap((each) => each.contributions))).toEqual(answers);
  });

  test("merge, save and load", () => {
    const terms = termsOf();
    const [algebra] = terms.algebras;
    const { weights, rows, totals } = learn(ROWS.slice(0, 4), terms).model.summary;
    const summary = {
      weights,
      rows,
      totals: [algebra.load(JSON.parse(JSON.stringify(algebra.save(totals[0]))), LABELS.length)],
    };
    terms.merge(summary, learn(ROWS.slice(4), terms).model.summary);
    expect(score(classifierOf(terms, summary), QUERIES)).toEqual(near(expected(ROWS, QUERIES)));
  });

  test.each([[[null, ""]], [["one", "two"]]])("stay finite after learning only %j", (texts) => {
    const rows = texts.map((text) => ({ text, label: 0, weight: 1 }));
    const { model, batch, strata } = learn(rows);
    expect(score(model, ["one two"])).toEqual(near(expected(rows, ["one two"])));
    expect(scoreBlocks(model, batch, strata, true)).toEqual(near(new Array(2 * 3 * LABELS.length).fill(0)));
  });

  test("split a document once, and tell a word with a space in it from a pair", () => {
    const split = (text) => text.split(",");
    const seen = [];
    const tokenizer = (text) => seen.push(text) && split(text);
    const texts = ["new york,city", "new,york", "new,york city", "new york"];
    const rows = texts.map((text, r) => ({ text, label: r % 2, weight: 1 }));
    const { model } = learn(rows, termsOf({ tokenizer }));
    expect(seen).toEqual(texts);
    expect(score(model, texts)).toEqual(near(expected(rows, texts, split)));
  });

  test("keep the priors", () => {
    const { model } = learn(ROWS);
    expect([...model.baseline]).toEqual([...model.logPriors]);
  });

  test("describe the words alone", () => {
    const rows = [
      { text: "big big prize", label: 1, weight: 2 },
      { text: null, label: 0, weight: 1 },
    ];
    expect(learn(rows).model.describe()).toEqual([
      { feature: "note", kind: "terms", values: ["big", "prize"], counts: Float64Array.of(0, 2, 0, 0, 0, 2, 0, 0) },
    ]);
  });
});
