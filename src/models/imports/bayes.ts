// The `bayes` package saves raw counts, as we do, so its classifier becomes a model that can go on learning.

import { compareLabels } from "../../data/labels.js";
import { fail, show } from "../../errors.js";
import { checkModelSize } from "../../limits.js";
import { anything, isRecord, readOptions } from "../../options.js";
import { BETWEEN_WORDS, keyOfWord } from "../../parameters/tokens.js";
import { NO_DOCUMENT } from "../../terms/text/encoder.js";
import type { LoadOptions } from "../estimator.js";
import { TextNB } from "../estimators/text-nb.js";
import { loadFit } from "../file/model-file.js";

/** The fields that we read. All but `vocabulary` are by category. */
interface Classifier {
  readonly vocabulary: Readonly<Record<string, unknown>>;
  readonly docCount: Readonly<Record<string, number>>;
  readonly wordCount: Readonly<Record<string, number>>;
  readonly wordFrequencyCount: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

/**
 * Turns a classifier of the `bayes` package into a model that predicts the same. It takes the text of `toJson()`, or
 * the parsed object, and the classifier's tokenizer if it had one of its own.
 */
export function fromBayes(json: string | object, options: LoadOptions = {}): TextNB<string> {
  const { tokenizer } = readOptions("fromBayes", options, { tokenizer: anything }, {});
  const model = new TextNB<string>({ model: "bayes", tokenizer });
  const classifier = parseClassifier(json);
  const words = Object.keys(classifier.vocabulary);
  const foreign = tokenizer ? undefined : words.find((word) => BETWEEN_WORDS.test(word));
  if (foreign !== undefined) {
    const problem = `The classifier has the word ${show(foreign)}, so it had a tokenizer of its own.`;
    fail("INVALID_MODEL", `${problem} Pass the same function: fromBayes(json, { tokenizer }).`);
  }
  const classes = Object.keys(classifier.docCount).sort(compareLabels);
  if (classes.length === 0) return model;
  const classWeights = classes.map((label) => classifier.docCount[label]);
  const statistics = [{ keys: [...words.map(keyOfWord), NO_DOCUMENT], counts: countsOf(classifier, words, classes) }];
  model.fitted = loadFit({ model: "TextNB", columns: { count: 1 }, classes, classWeights, statistics }, model.spec);
  return model;
}

function parseClassifier(json: unknown): Classifier {
  let saved = json;
  try {
    if (typeof json === "string") saved = JSON.parse(json);
  } catch (cause) {
    fail("INVALID_MODEL", "The saved classifier is not valid JSON.", cause);
  }
  for (const field of ["vocabulary", "docCount", "wordCount", "wordFrequencyCount"]) {
    if (!(isRecord(saved) && isRecord(saved[field]))) {
      fail("INVALID_MODEL", `This is not what toJson() gives in the bayes package: it has no ${field}.`);
    }
  }
  return saved as Classifier;
}

/**
 * By word and class, and then a row for what is left of each class's total. The package loses the words that every
 * object has as properties, such as "constructor", but still has them in its totals, and so must we.
 */
function countsOf({ wordCount, wordFrequencyCount }: Classifier, words: string[], classes: string[]): number[] {
  checkModelSize((words.length + 1) * classes.length);
  const tables = classes.map((label) => wordFrequencyCount[label] ?? {});
  const left = classes.map((label) => wordCount[label]);
  const counts = words.flatMap((word) =>
    tables.map((table, c) => {
      const count = Object.hasOwn(table, word) ? table[word] : 0;
      left[c] -= count;
      return count;
    }),
  );
  return counts.concat(left);
}
