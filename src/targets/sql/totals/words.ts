// How often each class has each word. The engine splits the documents.

import { NO_DOCUMENT } from "../../../terms/text/encoder.js";
import { pick } from "../dialects/syntax.js";
import { textIn } from "../source/query.js";
import { termsOf, wordsCell } from "../source/values.js";
import type { Counter } from "./counter.js";
import { countKeys } from "./keys.js";

export const countWords: Counter = async (scanner, features) => {
  const { relation, dialect, syntax } = scanner;
  const keys = relation.weight ? "label, fold, w, j" : "label, fold, j";
  const documents = scanner.unpivoted(features.map((feature) => relation.category(feature)));
  const words = pick(
    "j",
    features.map(({ encoding }) => wordsCell(dialect, "x", encoding.tokenizing ?? {})),
  );
  const terms = pick(
    "j",
    features.map(({ encoding: { tokenizing, countsGaps } }) => {
      const present = termsOf(dialect, "words", tokenizing ?? {});
      return countsGaps
        ? `CASE WHEN missing THEN ${syntax.array(dialect.text(NO_DOCUMENT))} ELSE ${present} END`
        : present;
    }),
  );

  const split = `SELECT ${keys}, x IS NULL AS missing, ${words} AS words FROM (${documents}) AS documents${syntax.fence}`;
  const listed = `SELECT ${keys}, ${syntax.explode(terms)} AS term FROM (${split}) AS split`;
  const counts = await countKeys(scanner, features, {
    sql: scanner.grouped(["j", "term"], scanner.tally, `(${listed}) AS terms`),
    isExhaustive: false,
    keyIn: (row) => textIn(row, "term"),
  });
  return counts.map((folds) => folds.map((fold) => fold.table()));
};
