import type { Mistake } from "../workflows/results.js";
import { isolated } from "./escape.js";

/** A mistake as a report quotes it. */
export interface QuotedMistake extends Pick<Mistake, "row" | "confidence" | "where"> {
  readonly actual: string;
  readonly predicted: string;
  /** The start of its cells. */
  readonly excerpt?: string;
}

const EXCERPT_LENGTH = 200;

/** @internal */
export function quoted({ row, actual, predicted, confidence, where, cells }: Mistake): QuotedMistake {
  const excerpt = cells && excerptOf(cells);
  return { row, actual: String(actual), predicted: String(predicted), confidence, excerpt, where };
}

function excerptOf(cells: NonNullable<Mistake["cells"]>): string {
  const text = cells
    .map(({ name, type, value }) => (type === "text" ? "" : `${isolated(name)}=`) + isolated(String(value)))
    .join(", ");
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text;
}
