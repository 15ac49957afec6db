// The declarations above an ARFF file's @data.

import { show } from "../../errors.js";
import { failLine, LINE_END, type Line } from "../lines.js";
import { CLOSE, OPEN, type Token, textOf } from "./tokens.js";

export type Attribute =
  | { readonly name: string; readonly type: "numeric" | "string" }
  | { readonly name: string; readonly type: "date"; readonly format?: string }
  | { readonly name: string; readonly type: "nominal"; readonly values: ReadonlySet<string> };

/** Whether text starts as ARFF does. If there is `more`, comments may fill all of the start. */
export function isArff(start: string, more: boolean): boolean {
  const first = start.split(LINE_END).find((line) => /^\s*[^\s%]/.test(line));
  return first === undefined ? more && start.includes("%") : /^\s*@relation(?:\s|$)/i.test(first);
}

/** From the tokens that follow `@attribute`. */
export function attributeOf([first, kind, ...rest]: readonly Token[], line: Line, file: string): Attribute {
  if (typeof first !== "string" || kind === undefined) failLine(file, line, "@attribute needs a name and a type.");
  const name = first;
  const refuse = (problem: string): never => failLine(file, line, `The attribute ${show(name)} ${problem}`);
  if (rest.includes(OPEN))
    refuse("has a weight, which is not supported, or a space in its name. Remove it, or add quotes.");
  if (kind === OPEN) {
    if (rest.indexOf(CLOSE) !== rest.length - 1 || rest.length === 0) refuse("must end its line of values with }.");
    return { name, type: "nominal", values: new Set(rest.slice(0, -1).map((value) => textOf(value).trim())) };
  }
  const type = textOf(kind).toLowerCase();
  if (type === "numeric" || type === "real" || type === "integer") return { name, type: "numeric" };
  if (type === "string") return { name, type };
  if (type === "date") return { name, type, format: rest.map(textOf).join(" ") };
  if (type === "relational") refuse("is relational, which is not supported. Flatten it to one row for each instance.");
  const remedy = "Use numeric, string, date or {a,b}, and put quotes round a name that has spaces.";
  return refuse(`has the unknown type ${show(textOf(kind))}. ${remedy}`);
}
