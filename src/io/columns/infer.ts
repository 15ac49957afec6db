// What a sample says about a file's numbers, and about each column's type. Nothing here refuses a cell: a column that
// is mostly numbers is called numbers, and reading it then names the line of the first cell that is not one.

import type { CodedColumn, Column } from "../../data/column.js";
import { histogram } from "../../data/take.js";
import { areVaried, ENOUGH, readsAsText, roughWordCount } from "../../data/text/recognition.js";
import { show } from "../../errors.js";
import { advice, type Message, option } from "../../messages.js";
import type { ReadOptions } from "../options.js";
import { inferOrder } from "../times/infer.js";
import { areLongCodes, type Cell, type CellReader, DEFAULT_NA, looksNumeric, type Notation } from "./cells.js";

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

export function sampleIn({ codes, dictionary }: CodedColumn): Sample {
  const counts = histogram(codes, dictionary.length);
  return new Map(dictionary.map((value, code) => [value, counts[code]]));
}

const GROUPED = /^[-+−]?[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}((?:\1\d{3})*)(?:(?!\1)([.,])\d+)?$/;
const FRACTION = /^[-+−]?\d*([.,])\d+(?:[eE][-+]?\d+)?$/;

/** What one column's cells say of the notation. Only those that can be read in one way have a say. 1,234 has none. */
interface Evidence {
  readonly decimals: Record<"." | ",", number>;
  readonly groupings: string[];
  /** Those like 1.234. */
  readonly doubtful: string[];
}

function evidenceIn(sample: Sample): Evidence {
  const evidence: Evidence = { decimals: { ".": 0, ",": 0 }, groupings: [], doubtful: [] };
  for (const cell of sample.keys()) {
    if (typeof cell !== "string") continue;
    const grouped = GROUPED.exec(cell);
    if (!grouped) {
      if (FRACTION.test(cell)) evidence.decimals[cell.includes(",") ? "," : "."]++;
      continue;
    }
    const [, group, more, mark] = grouped;
    if (mark || (more && group === ",") || /['’\u00a0\u202f]/.test(group)) {
      evidence.groupings.push(group.replace(/\s/, " ").replace("’", "'"));
      if (mark) evidence.decimals[mark as "." | ","]++;
    } else if (group === "." && !more) evidence.doubtful.push(cell);
  }
  return evidence;
}

/** Whether some cell has a decimal mark that can be nothing else. */
export function showsDecimal(sample: Sample): boolean {
  const { decimals } = evidenceIn(sample);
  return decimals["."] + decimals[","] > 0;
}

/** `trained` is the notation of a model's training file, which settles whatever this file leaves open. */
export function inferNotation(
  samples: readonly Sample[],
  options: ReadOptions,
  trained: Partial<Notation> = {},
  warnings: Message[] = [],
): Notation {
  const columns = samples.map(evidenceIn);
  const [dots, commas] = ([".", ","] as const).map((mark) =>
    columns.reduce((sum, { decimals }) => sum + decimals[mark], 0),
  );
  const { thousands, na = DEFAULT_NA } = options;
  const implied = thousands === "." ? "," : thousands === "," ? "." : undefined;
  const shown = dots + commas === 0 ? undefined : commas > dots ? "," : ".";
  const decimal = options.decimal ?? implied ?? shown ?? trained.decimal ?? ".";
  const groupings = [
    ...columns.flatMap((column) => column.groupings),
    decimal === trained.decimal ? trained.thousands : undefined,
  ];

  // 1.234 is likely a thousand in a file of semicolons with no other fraction, or in a column with the likes of 567.
  const suspect = columns.find(({ doubtful, decimals }, j) => {
    const amongHundreds = (): boolean =>
      decimals["."] === 0 && [...samples[j].keys()].some((cell) => /^\d{3}$/.test(String(cell)));
    return doubtful.length > 0 && ((options.separator === ";" && dots === 0) || amongHundreds());
  });
  if (suspect && decimal === "." && !options.decimal && !implied) {
    warnings.push(
      advice`${show(suspect.doubtful[0])} is read as a fraction. If its dot marks thousands, pass ${option("thousands", ".")}.`,
    );
  }
  const dates = inferOrder(samples, options.dates, trained.dates);
  return { decimal, thousands: thousands ?? groupings.find((group) => group !== decimal), ...(dates && { dates }), na };
}

/** Cells of one sort. */
interface CellGroup {
  readonly values: string[];
  cells: number;
}

const IDENTIFIER_NAME = /^(?:id|ID|Id|.*[_ .](?:id|ID|Id)|.*[^A-Z ]I[dD]|(?:S\.? ?)?N[or]\.?|#|[Rr]ow|[Ii]ndex|番号)$/;
/** Whether this is what R or pandas calls the names of a data frame's rows, once they have become a column. */
export function isRowNames(name: string): boolean {
  return /^(?:row[._]?names?|Unnamed: 0|__index_level_0__)$/i.test(name);
}

/** Whether a whole number has zeros before it, as postcodes and the like do. */
export function isPadded(text: string): boolean {
  return /^0\d+$/.test(text);
}

/** A column's type, or nothing if the sample has no value. `unnamed` is for an empty name in a header. */
export function inferType(
  name: string,
  sample: Sample,
  reader: CellReader,
  unnamed = false,
): Column["type"] | undefined {
  const numbers: CellGroup = { values: [], cells: 0 };
  const words: CellGroup = { values: [], cells: 0 };
  const filled = [...sample.keys()].filter((cell) => !reader.isGap(cell));
  for (const cell of filled) {
    const group = looksNumeric(cell) ? numbers : words;
    group.values.push(String(cell));
    group.cells += sample.get(cell) as number;
  }
  const cells = numbers.cells + words.cells;
  const distinct = numbers.values.length + words.values.length;
  if (cells === 0) {
    return reader.marksAreWords && [...sample.keys()].some((cell) => reader.word(cell, "categorical"))
      ? "categorical"
      : undefined;
  }
  const namesRows = unnamed || isRowNames(name);
  if (words.cells === 0 && areLongCodes(filled)) {
    const named = distinct === cells && cells > 1 && (namesRows || IDENTIFIER_NAME.test(name));
    return named || areVaried(distinct, cells) ? "identifier" : "categorical";
  }
  if (words.cells === 0 && numbers.values.every((text) => /^\d+$/.test(text))) {
    if (distinct === cells && cells > 1 && (namesRows || IDENTIFIER_NAME.test(name))) return "identifier";
    // Joining data frames repeats their row numbers.
    if (namesRows && distinct >= ENOUGH) return "identifier";
    if (!numbers.values.some(isPadded)) return "number";
  } else if ((numbers.cells > 0 && !wordsBelong(numbers, words)) || areMeasurements(words.values, distinct))
    return "number";

  const length = words.values.reduce((sum, text) => sum + roughWordCount(text), 0) / distinct;
  if (namesRows && distinct === cells && cells > 1 && length < 6) return "identifier";
  if (readsAsText(length, distinct, cells)) return "text";
  return areVaried(distinct, cells) ? "identifier" : "categorical";
}

/** Whether words among numbers are part of the column, as in 2, 3, 4, 5more, and not strays. */
function wordsBelong(numbers: CellGroup, words: CellGroup): boolean {
  const share = words.cells / (numbers.cells + words.cells);
  // One or two numbers do not make a column of numbers.
  if (words.cells > 0 && numbers.cells < 3) return true;
  if (numbers.values.length > 12)
    return words.values.length >= Math.min(10 + numbers.values.length / 20, 50) && share >= 0.1;
  return share > 0.5 || (numbers.cells >= 2 * numbers.values.length && words.cells >= 3 && share >= 0.05);
}

/** Whether words are numbers with one unit or a bound, as in 3.5 kg or <0.1, which must not pass for categories. */
function areMeasurements(words: readonly string[], distinct: number): boolean {
  const unitOf = (word: string): string | undefined =>
    /^[<>≤≥~]?\s?-?\d[\d.,]*\s?([\p{L}°/²³]{0,5})$/u.exec(word.normalize("NFKC"))?.[1];
  const some = words.slice(0, 200).map(unitOf);
  const unit = some.find((each) => each !== undefined);
  return distinct > ENOUGH && unit !== undefined && some.filter((each) => each === unit).length >= 0.9 * some.length;
}
