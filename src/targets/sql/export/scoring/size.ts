// A query that no engine could plan is refused before it is written.

import { checkLimit } from "../../../../limits.js";
import type { Exported, Tabulated } from "../../../parameters.js";

/** Planning takes time for each product or lookup. */
const MAX_OPERATIONS = 100_000;
/** In tables. With about 20 bytes for each, the query fits in one of Spark's messages of 100 MB. */
const MAX_CONSTANTS = 4_000_000;

interface Size {
  readonly operations: number;
  readonly constants: number;
}

function sizeOf(term: Tabulated, classes: number): Size {
  switch (term.shape) {
    case "lookup":
    case "pairs":
      return {
        operations: term.tables.length * classes,
        constants: term.tables.reduce((count, { scores }) => count + scores.length, 0),
      };
    case "patterns":
      return {
        operations: term.columns.length + classes,
        constants: term.scores.length + term.scores.length / classes,
      };
    case "words":
      return { operations: classes, constants: term.weights.length + term.weights.length / classes };
    case "student":
      return { operations: (classes * term.columns.length * (term.columns.length + 1)) / 2, constants: 0 };
    default:
      return { operations: term.columns.length * classes, constants: 0 };
  }
}

export function checkSize(models: readonly Exported[]): void {
  const sizes = models.flatMap(({ terms, classes }) => terms.map((term) => sizeOf(term, classes.length)));
  const total = (part: keyof Size): number => sizes.reduce((count, size) => count + size[part], 0);
  const fewer = `Use fewer ${models.length > 1 ? "folds, " : ""}classes`;
  checkLimit(total("operations"), MAX_OPERATIONS, "products and lookups to write in SQL", `${fewer} or columns.`);
  checkLimit(total("constants"), MAX_CONSTANTS, "constants to write in SQL", `${fewer}, categories or words.`);
}
