// Keeps users' text from acting on a terminal, a shell, a spreadsheet or the line that it is in.

import type { Label } from "../data/labels.js";

/** Control characters, and the marks that reorder or break a line. */
const ACTIVE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const ACTIVE_IN_JSON = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

export function plain(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(ACTIVE, "");
}

/** The blocks of the scripts that run that way, and the mark that stands for them. */
const LETTERS = "\\u0590-\\u08ff\\u200f\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
const RIGHT_TO_LEFT = new RegExp(`[${LETTERS}]`, "u");
const LEFTWARD_LETTERS = new RegExp(`[${LETTERS}]`, "gu");
/** What may be one name: text that is already isolated, text in quotes, or a run of such words. */
const NAME = new RegExp(
  `([\\u2067\\u2068][^\\u2069]*\\u2069?|(?<=")(?<![^\\s([=]")[^"]*(?=")|[${LETTERS}](?:[ _\\u200c\\u200d-]*[${LETTERS}])*)`,
  "u",
);
const CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** Whether a text runs right to left though its first letter does not, which is all that a browser goes by. */
export function runsLeftward(text: string): boolean {
  if (!RIGHT_TO_LEFT.test(text) || RIGHT_TO_LEFT.test(/\p{L}/u.exec(text)?.[0] ?? "")) return false;
  return 2 * (text.match(LEFTWARD_LETTERS)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0);
}

/** One name, for a line that has no markup, such as a tooltip. */
export function isolated(text: string): string {
  return RIGHT_TO_LEFT.test(text) ? `${runsLeftward(text) ? "\u2067" : "\u2068"}${plain(text)}\u2069` : plain(text);
}

/** The parts of a line that was written without `isolated`, with each right-to-left name passed through `isolate`. */
export function isolateNames<T>(line: string, isolate: (name: string) => T): (string | T)[] {
  return (RIGHT_TO_LEFT.test(line) ? line.split(NAME) : [line])
    .map((part) => part.replace(CONTROLS, ""))
    .map((part) => (RIGHT_TO_LEFT.test(part) ? isolate(part) : part));
}

/** A line without markup whose parts keep their order. */
export function inOrder(line: string): string {
  return isolateNames(line, isolated).join("");
}

/** JSON escapes only the first 32 control characters by itself. */
export function plainJson(value: unknown): string {
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, 2).replace(ACTIVE_IN_JSON, escaped);
}

const ITEMS_AT_ONCE = 256;

/** The text of `plainJson` for a record with some fields, with each of its lists a few items at a time. */
export function* plainJsonPieces(record: object): Generator<string, void, undefined> {
  const indented = (value: unknown): string => plainJson([value]).slice("[\n  ".length, -"\n]".length);
  const fields = Object.entries(record).filter(([, value]) => value !== undefined);
  for (const [i, [name, value]] of fields.entries()) {
    yield `${i === 0 ? "{" : ","}\n  ${plainJson(name)}: `;
    if (!Array.isArray(value) || value.length === 0) {
      yield indented(value);
      continue;
    }
    for (let first = 0; first < value.length; first += ITEMS_AT_ONCE) {
      yield (first === 0 ? "[" : ",") + indented(value.slice(first, first + ITEMS_AT_ONCE)).slice(1, -"\n  ]".length);
    }
    yield "\n  ]";
  }
  yield "\n}";
}

/** Puts an apostrophe before text that a spreadsheet would run as a formula. A number such as -1 is left alone. */
export function inert(cell: Label | null): string {
  if (typeof cell !== "string") return cell === null ? "" : String(cell);
  const formula = /^\s*[-=+@＝＋－＠].|^[\t\r]/s.test(cell) && !/^[-+](?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(cell);
  return formula ? `'${cell}` : cell;
}

/** Words as they would be typed into a shell. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
