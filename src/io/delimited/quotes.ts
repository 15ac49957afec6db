// Whether quotes enclose cells. Tab-separated text often has quotes that are only text, so there it is in doubt.

import { advice, type Message, option } from "../../messages.js";
import type { ReadOptions } from "../options.js";
import { splitRows } from "./records.js";

export const QUOTE = 34;

/** Whether it is for the text to show what its quotes are. */
export function quotesInDoubt(separator: string, options: ReadOptions): boolean {
  return separator === "\t" && options.quotes === undefined && options.escape === undefined;
}

const holdsRows = (cell: string): boolean => /[\r\n]/.test(cell) && cell.includes("\t");

/** In tab-separated text, quotes enclose cells only if all of them do so properly. `sample` starts with a record. */
export function quotesEnclose(sample: Uint8Array): boolean {
  if (!sample.includes(QUOTE)) return false;
  const { rows, fault } = splitRows(sample, 0, { separator: "\t", quotes: true });
  const cutShort = fault === "unclosed" && sample.length - (rows.at(-1)?.end ?? 0) < sample.length / 64;
  return (!fault || cutShort) && !rows.some(({ cells, loose }) => loose || cells.some(holdsRows));
}

/** Finds two stray quotes that would make one cell of the tab-separated rows between them. Lines count from 0. */
export function findSwallowedRows(records: Uint8Array): { line: number; cell: number; problem: Message } | undefined {
  const text = new TextDecoder().decode(records);
  for (const { 0: quoted, index } of text.matchAll(/(?:^|\t) *"[^"]*(?:""[^"]*)*"/gm)) {
    if (!holdsRows(quoted.slice(1))) continue;
    const above = text.slice(0, index + 1).split(/\r\n?|\n/);
    const lines = quoted.split(/\r\n?|\n/).length;
    const remedy = advice`Pass ${option("quotes", false)} if quotes are only text, or ${option("quotes", true)} if that is one cell.`;
    return {
      line: above.length - 1,
      cell: (above.at(-1) as string).split("\t").length - 1,
      problem: advice`A quote opens here, and would make one cell of ${lines} lines that look like rows. ${remedy}`,
    };
  }
  return undefined;
}

/** Advice for a faulty record that has \" in it, which is how Spark and MySQL write a quote in a cell. */
export function escapeAdvice(rest: Uint8Array): Message {
  // A quoted cell may run over a few lines before it comes to one.
  const record = splitRows(rest, 0, { separator: ",", quotes: false }, 10).rows.at(-1)?.end;
  const escaped = new TextDecoder().decode(rest.subarray(0, record)).includes('\\"');
  return escaped ? advice` If \\" stands for a quote, pass ${option("escape", "\\")}.` : "";
}
