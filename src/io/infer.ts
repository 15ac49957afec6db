// What a sample says about a file's numbers, and about each column's type. Nothing here refuses a cell: a column that
// is mostly numbers is called numbers, and reading it then names the line of the first cell that is not one.

import type { CellType } from "../data/table.js";
import { show } from "../errors.js";
import { type Cell, type CellReader, DEFAULT_NA, looksNumeric, type Notation } from "./cells.js";
import type { ReadOptions } from "./options.js";

/** How often a column's first rows hold each value. */
export type Sample = ReadonlyMap<Cell, number>;

export function sampleOf(cells: Iterable<Cell>): Sample {
  const sample = new Map<Cell, number>();
  for (const cell of cells) {
    const value = typeof cell === "string" ? cell.trim() : cell;
    sample.set(value, (sample.get(value) ?? 0) + 1);
  }
  return sample;
}

const GROUPED = /^[-+−]?[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}((?:\1\d{3})*)(?:(?!\1)([.,])\d+)?$/;
const FRACTION = /^[-+−]?\d*([.,])\d+(?:[eE][-+]?\d+)?$/;

/** Only cells that can be read in one way have a say. 1,234 has none. */
export function inferNotation(samples: readonly Sample[], options: ReadOptions, notes: string[] = []): Notation {
  const decimals = { ".": 0, ",": 0 };
  const groupings = new Set<string>();
  let doubtful: string | undefined;
  for (const sample of samples) {
    for (const cell of sample.keys()) {
      if (typeof cell !== "string") continue;
      const [, group, more, mark] = GROUPED.exec(cell) ?? (FRACTION.test(cell) ? [] : [undefined, ""]);
      if (group === undefined) decimals[cell.includes(",") ? "," : "."]++;
      else if (mark || (more && group === ",") || /['’\u00a0\u202f]/.test(group)) {
        groupings.add(group.replace(/\s/, " ").replace("’", "'"));
        if (mark) decimals[mark as "." | ","]++;
      } else if (group === "." && !more) doubtful ??= cell;
    }
  }
  const { thousands, na = DEFAULT_NA } = options;
  const commas = thousands === "." || (thousands !== "," && decimals[","] > decimals["."]);
  const decimal = options.decimal ?? (commas ? "," : ".");
  if (doubtful && options.separator === ";" && !options.decimal && !commas && decimals["."] === 0) {
    notes.push(`${show(doubtful)} is read as a fraction. If its dot marks thousands, pass --thousands ".".`);
  }
  return { decimal, thousands: thousands ?? [...groupings].find((group) => group !== decimal), na };
}

/** Cells of one sort. */
interface Share {
  readonly values: string[];
  cells: number;
}

const IDENTIFIER_NAME = /^(?:id|ID|Id|.*[_ .](?:id|ID|Id)|.*[a-z]I[dD]|index|Unnamed: 0|__index_level_0__)$/;
/** Fewer cells than this are all different by chance. */
const ENOUGH = 20;

/** A column's type, or nothing if the sample has no value. `unnamed` is for an empty name in a header. */
export function inferType(name: string, sample: Sample, reader: CellReader, unnamed = false): CellType | undefined {
  const numbers: Share = { values: [], cells: 0 };
  const words: Share = { values: [], cells: 0 };
  for (const [cell, count] of sample) {
    if (reader.isGap(cell)) continue;
    const share = looksNumeric(cell) ? numbers : words;
    share.values.push(String(cell));
    share.cells += count;
  }
  const cells = numbers.cells + words.cells;
  const distinct = numbers.values.length + words.values.length;
  if (cells === 0) return undefined;
  if (words.cells === 0 && numbers.values.every((text) => /^\d+$/.test(text))) {
    if (distinct === cells && cells > 1 && (unnamed || IDENTIFIER_NAME.test(name))) return "identifier";
    // Postcodes and the like would lose their zeros.
    if (!numbers.values.some((text) => /^0\d/.test(text))) return "number";
  } else if (numbers.cells > 0 && !wordsBelong(numbers, words)) return "number";

  const length = words.values.reduce((sum, text) => sum + countWords(text), 0) / distinct;
  const varied = cells >= ENOUGH && distinct >= 0.95 * cells;
  if (length >= 6 || (length >= 3 && (2 * distinct > cells || distinct > 50)) || (length >= 1.5 && varied))
    return "text";
  return varied ? "identifier" : "categorical";
}

/** Whether words among numbers are part of the column, as in 2, 3, 4, 5more, and not strays. */
function wordsBelong(numbers: Share, words: Share): boolean {
  const share = words.cells / (numbers.cells + words.cells);
  // One or two numbers do not make a column of numbers.
  if (words.cells > 0 && numbers.cells < 3) return true;
  if (numbers.values.length > 12)
    return words.values.length >= Math.min(10 + numbers.values.length / 20, 50) && share >= 0.1;
  return share > 0.5 || (numbers.cells >= 2 * numbers.values.length && words.cells >= 3 && share >= 0.05);
}

/** In scripts written without spaces, two characters make about one word. */
function countWords(text: string): number {
  const start = text.slice(0, 200);
  if (!/[ \u0e00-\uffff]/.test(start)) return 1;
  const unspaced = start.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/gu)?.length ?? 0;
  return Math.max(unspaced / 2, start.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length);
}
