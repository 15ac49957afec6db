// One line of ARFF as tokens, by Weka's rules: commas and blanks both separate, and % starts a comment.

import { failLine, type Line } from "../lines.js";

export const OPEN = Symbol("{");
export const CLOSE = Symbol("}");
/** A bare question mark. One in quotes is a value. */
export const MISSING = Symbol("?");

export type Token = string | typeof OPEN | typeof CLOSE | typeof MISSING;

const MARKS = new Map<string, Token>([
  ["{", OPEN],
  ["}", CLOSE],
  ["?", MISSING],
]);
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** A quote opens a value only at its start, so that 5'10 is a word. */
const NEXT = /[{}%'"]|[^ \t,{}%]+/g;

export function tokensOf(line: Line, file: string): Token[] {
  const { text } = line;
  const tokens: Token[] = [];
  NEXT.lastIndex = 0;
  for (let word = NEXT.exec(text)?.[0]; word !== undefined && word !== "%"; word = NEXT.exec(text)?.[0]) {
    if (word !== "'" && word !== '"') {
      tokens.push(MARKS.get(word) ?? word);
      continue;
    }
    let end = NEXT.lastIndex;
    while (end < text.length && text[end] !== word) end += text[end] === "\\" ? 2 : 1;
    if (end >= text.length) failLine(file, line, `A quote is never closed. Write \\${word} for one inside a value.`);
    tokens.push(text.slice(NEXT.lastIndex, end).replace(/\\(u[\da-fA-F]{4}|[0-3][0-7]{2}|.)/gs, unescaped));
    NEXT.lastIndex = end + 1;
  }
  return tokens;
}

function unescaped(_: string, code: string): string {
  if (code.length === 1) return ESCAPES[code] ?? code;
  return String.fromCharCode(code[0] === "u" ? Number.parseInt(code.slice(1), 16) : Number.parseInt(code, 8));
}

/** A token as it was written, less its quotes. */
export function textOf(token: Token): string {
  return typeof token === "string" ? token : (token.description as string);
}
