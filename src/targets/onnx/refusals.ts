// What ONNX cannot express.

import { fail, show, showSome } from "../../errors.js";
import { keyAxesOf } from "../categories.js";
import { type Exported, keysIn } from "../parameters.js";

export function checkExpressible(parameters: Exported): void {
  const { name, input, columns, classes, terms } = parameters;
  const texts = columns.filter(({ holds }) => holds === "text").map((column) => column.name);
  if (texts.length > 0) {
    const what = input.form === "unnamed" ? "documents" : `text in ${showSome(texts)}`;
    const remedy = columns.length > texts.length ? "Fit it without text, or export it as SQL." : "Export it as SQL.";
    fail("INVALID_OPTION", `This ${name} reads ${what}, which ONNX cannot split into words as we do. ${remedy}`);
  }
  if (terms.length === 0 && columns.every(({ domain }) => !domain)) {
    fail("INVALID_OPTION", `This ${name} has seen no value in any column, so ONNX would have no input to read.`);
  }
  checkUnicode("The class", classes.map(String));
  if (input.form === "typed")
    checkUnicode(
      "The column",
      columns.map((column) => column.name),
    );
  for (const { column, rows } of keyAxesOf(parameters))
    checkUnicode(`In column ${show(columns[column].name)}, the category`, keysIn(rows));
}

/** UTF-8 has no half of a surrogate pair, and runtimes pass names and strings through C, where NUL ends them. */
function checkUnicode(what: string, texts: Iterable<string>): void {
  for (const text of texts) {
    if (!text.includes("\0") && !/\p{Surrogate}/u.test(text)) continue;
    const problem = `${what} ${show(text)} has a NUL or half of a surrogate pair, which ONNX's strings cannot carry`;
    fail("INVALID_DATA", `${problem}. Change it, and fit again.`);
  }
}
