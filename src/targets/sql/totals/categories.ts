// How often each column has each of its categories, which are either named or coded 0, 1, 2, ...

import { failCell } from "../../../data/matrix.js";
import { MAX_CATEGORIES } from "../../../limits.js";
import { checkCode, RECODE } from "../../../terms/categories/category-counts.js";
import { numberIn, textIn } from "../source/query.js";
import { categoryOf } from "../source/values.js";
import { type Counter, originOf } from "./counter.js";
import { countKeys, type KeyTable } from "./keys.js";
import type { Scanner } from "./scanner.js";

export const countCategories: Counter<KeyTable<string>> = async (scanner, features) => {
  const counts = await countKeys(scanner, features, {
    sql: byValue(
      scanner,
      features.map((feature) => scanner.relation.category(feature)),
    ),
    isExhaustive: true,
    keyIn(row, j) {
      const text = textIn(row, "x");
      return text === null ? null : categoryOf(text, features[j].kind === "fractional");
    },
  });
  return counts.map((folds) => folds.map((fold) => fold.table()));
};

export const countCodes: Counter = async (scanner, features) => {
  const counts = await countKeys(scanner, features, {
    sql: byValue(
      scanner,
      features.map((feature) => scanner.relation.number(feature)),
    ),
    isExhaustive: true,
    keyIn(row, j) {
      const code = numberIn(row, "x", Number.NaN);
      checkCode(code, originOf(features[j]), 0, 0);
      if (code >= MAX_CATEGORIES) failCell(originOf(features[j]), 0, 0, code, `is too large a code. ${RECODE}`);
      return Number.isNaN(code) ? null : code;
    },
  });
  return counts.map((folds) =>
    folds.map((fold) => fold.table(Array.from({ length: (fold.keys().at(-1) ?? -1) + 1 }, (_, code) => code))),
  );
};

function byValue(scanner: Scanner, cells: readonly string[]): string {
  return scanner.grouped(["j", "x"], scanner.tally, `(${scanner.unpivoted(cells)}) AS cells`);
}
