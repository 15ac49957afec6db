import type { Label } from "../parameters/shapes.js";
import type { Mistake } from "../workflows/results.js";

/** A cell, and how much it favoured the wrong class if that is known. */
export interface QuotedCell {
  readonly name: string;
  readonly value: string;
  readonly odds?: string;
  readonly words?: readonly string[];
}

/** A mistake as a report quotes it. */
export interface QuotedMistake extends Pick<Mistake, "row" | "confidence" | "where"> {
  readonly actual: string;
  readonly predicted: string;
  /** Those that decided it, or else its first few. */
  readonly cells: readonly QuotedCell[];
}

const FIRST_CELLS = 8;
/** A page of text. */
const LONGEST_CELL = 3000;

/** @internal */
export function quoted({
  row,
  actual,
  predicted,
  confidence,
  where,
  cells = [],
  reasons = [],
}: Mistake): QuotedMistake {
  const deciding = reasons.map(({ name, value, odds, words }) => ({
    name,
    value: textOf(value),
    odds: oddsText(odds),
    words,
  }));
  const first = cells.slice(0, FIRST_CELLS).map(({ name, value }) => ({ name, value: textOf(value) }));
  return {
    row,
    actual: String(actual),
    predicted: String(predicted),
    confidence,
    where,
    cells: deciding.length > 0 ? deciding : first,
  };
}

function textOf(value: Label | null): string {
  const text = String(value ?? "(missing)");
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL).toWellFormed()}…` : text;
}

function oddsText(odds: number): string {
  return odds === Infinity ? "decisive" : `${odds < 0 ? "" : "+"}${odds.toFixed(2)}`;
}
