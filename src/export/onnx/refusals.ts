// What ONNX cannot express.

import { fail, show, showSome } from "../../errors.js";
import type { Axis, ModelParameters, TermShape } from "../shapes.js";

export function checkExpressible({ name, input, columns, classes, terms }: ModelParameters): void {
  const texts = columns.filter(({ holds }) => holds === "text").map((column) => column.name);
  if (texts.length > 0) {
    const what = input === "unnamed" ? "documents" : `text in ${showSome(texts)}`;
    const remedy = columns.length > texts.length ? "Fit it without text, or export it as SQL." : "Export it as SQL.";
    fail("INVALID_OPTION", `This ${name} reads ${what}, which ONNX cannot split into words as we do. ${remedy}`);
  }
  if (terms.length === 0 && columns.every(({ domain }) => !domain)) {
    fail("INVALID_OPTION", `This ${name} has seen no value in any column, so ONNX would have no input to read.`);
  }
  checkUnicode("The class", classes.map(String));
  if (input === "typed")
    checkUnicode(
      "The column",
      columns.map((column) => column.name),
    );
  for (const axis of new Set(terms.flatMap(axesOf))) {
    if (axis.by === "key") checkUnicode(`In column ${show(columns[axis.column].name)}, the category`, axis.rows.keys());
  }
}

function axesOf(term: TermShape): Axis[] {
  if (term.shape === "lookup") return term.tables.map(({ axis }) => axis);
  return term.shape === "pairs" ? term.tables.flatMap(({ first, second }) => [first, second]) : [];
}

/** UTF-8 has no half of a surrogate pair, and runtimes pass names and strings through C, where NUL ends them. */
function checkUnicode(what: string, texts: Iterable<string>): void {
  for (const text of texts) {
    if (!text.includes("\0") && !/\p{Surrogate}/u.test(text)) continue;
    const problem = `${what} ${show(text)} has a NUL or half of a surrogate pair, which ONNX's strings cannot carry`;
    fail("INVALID_DATA", `${problem}. Change it, and fit again.`);
  }
}
