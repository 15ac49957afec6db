// Text for a terminal: 80 columns wide, aligned in any script, and free of control characters.

import stringWidth from "string-width";
import { inOrder, isolated, plain } from "../escape.js";
import type { Fact } from "../format.js";
import { shortNames } from "../names.js";

export const WIDTH = 80;

/** Emphasis, which the caller turns off where there is no colour. */
export interface Styles {
  bold(text: string): string;
  dim(text: string): string;
}

function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

/** The longest start of `text` that fits. */
function startOf(text: string, width: number): string {
  let start = "";
  for (const character of text) {
    if (widthOf(start + character) > width) break;
    start += character;
  }
  return start;
}

/** Names that each fit in `width`, and can still be told apart. */
export function fitted(names: readonly string[], width: number): readonly string[] {
  let short = names;
  for (let most = width; most > 3 && short.some((name) => widthOf(name) > width); most--)
    short = shortNames(names, most);
  return short.map((name) => clip(name, width));
}

export function clip(text: string, width: number): string {
  const safe = plain(text);
  return widthOf(safe) <= width ? safe : `${startOf(safe, width - 1)}…`;
}

export function wrap(text: string, width = WIDTH): string[] {
  const lines = [""];
  for (let word of plain(text).split(" ")) {
    const line = lines[lines.length - 1];
    if (line !== "" && widthOf(`${line} ${word}`) <= width) {
      lines[lines.length - 1] += ` ${word}`;
      continue;
    }
    if (line === "") lines.pop();
    do {
      lines.push(startOf(word, width));
      word = word.slice(lines[lines.length - 1].length);
    } while (word !== "");
  }
  return lines.map(inOrder);
}

export function factLines(facts: readonly Fact[], { dim }: Styles): string[] {
  const indent = 2 + Math.max(...facts.map(([name]) => name.length));
  return facts.flatMap(([name, text]) =>
    wrap(text, WIDTH - indent).map((line, i) => (i === 0 ? dim(name.padEnd(indent)) : " ".repeat(indent)) + line),
  );
}

const GAP = 2;

function widthsOf(rows: readonly (readonly string[])[]): number[] {
  return rows[0].map((_, j) => rows.reduce((most, row) => Math.max(most, widthOf(plain(row[j]))), 0));
}

function totalOf(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + width + GAP, -GAP);
}

export function fits(rows: readonly (readonly string[])[]): boolean {
  return totalOf(widthsOf(rows)) <= WIDTH;
}

/** `align` has an l or an r for each column. The widest of the l columns are clipped until the table fits. */
export function tableLines(rows: readonly (readonly string[])[], align: string, { dim }: Styles): string[] {
  const widths = widthsOf(rows).map((width) => Math.min(width, WIDTH));
  while (totalOf(widths) > WIDTH) {
    const textual = widths.map((width, j) => (align[j] === "l" && width > 8 ? width : 0));
    const candidates = textual.some(Boolean) ? textual : widths;
    widths[candidates.indexOf(Math.max(...candidates))]--;
  }
  const columns = widths.map((width, j) =>
    fitted(
      rows.map((row) => plain(row[j])),
      width,
    ),
  );
  return rows.map((_, i) => {
    const cells = columns.map((column, j) => {
      const padding = " ".repeat(widths[j] - widthOf(column[i]));
      return align[j] === "l" ? isolated(column[i]) + padding : padding + isolated(column[i]);
    });
    const line = cells.join(" ".repeat(GAP)).trimEnd();
    return i === 0 ? dim(line) : line;
  });
}

/** Joins blocks of lines, with a blank line between those that have any. */
export function page(...blocks: (readonly string[])[]): string {
  const filled = blocks.filter(({ length }) => length > 0);
  return `${filled.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
