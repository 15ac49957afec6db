// What a sample says about a file's numbers, and about each column's type. Nothing here refuses a cell: a column that
// is mostly numbers is called numbers, and reading it then names the line of the first cell that is not one.

import type { CodedColumn, Column } from "../../data/column.js";
import { histogram } from "../../data/take.js";
import { areVaried, ENOUGH, readsAsText, roughWordCount } from "../../data/text/recognition.js";
import { show } from "../../errors.js";
import { advice, type Message, option } from "../../messages.js";
import { DEFAULT_NA } from "../../parameters/cells.js";
import type { ReadOptions } from "../options.js";
import { inferOrder } from "../times/infer.js";
import { areLongCodes, type Cell, type CellReader, looksNumeric, type Notation } from "./cells.js";
import { type Amount, isMoneyOrPercent, isPercent, NO_UNIT, splitAmount, symbolOf, type Unit } from "./units.js";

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

/** How many of a column's different values are looked at for a unit. */
const UNIT_PROBES = 200;

/**
 * The unit of a column of numbers: the commonest, if most of the values that have digits have one. Zero is often written
 * bare, so it has no say.
 */
export function unitIn(sample: Sample): Unit | undefined {
  const units = new Map<string, { unit: Unit; count: number }>();
  let [probes, marked] = [0, 0];
  for (const cell of sample.keys()) {
    if (!/[1-9]|^\D+0[0.,]*$|^0[0.,]*[^\d.,]+$/.test(String(cell))) continue;
    if (++probes > UNIT_PROBES) break;
    const amount = typeof cell === "string" ? splitAmount(cell) : undefined;
    if (!amount || !isQuantity(amount, cell as string)) continue;
    const entry = units.get(symbolOf(amount)) ?? { unit: { prefix: amount.prefix, suffix: amount.suffix }, count: 0 };
    units.set(symbolOf(amount), entry);
    entry.count++;
    marked++;
  }
  if (2 * marked < Math.min(probes, UNIT_PROBES)) return undefined;
  return [...units.values()].sort((a, b) => b.count - a.count)[0]?.unit;
}

/** Any word may follow a number as its unit, but letters before one make a code, unless they name a currency. */
function isQuantity(amount: Amount, text: string): boolean {
  return isMoneyOrPercent(amount, text) || (amount.suffix !== "" && !/\p{L}/u.test(amount.prefix));
}

const GROUPED = /^[-+−]?[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}((?:\1\d{3})*)(?:(?!\1)([.,])\d+)?$/;
const FRACTION = /^[-+−]?\d*([.,])\d+(?:[eE][-+]?\d+)?$/;

/** After these signs, 1,234 is over a thousand. */
const COMMA_CURRENCIES = /^(?:\$|US\$|£|¥|￥|₹|₩)$/;

/** What one column's cells say of the notation. Only those that can be read in one way have a say. 1,234 has none. */
interface Evidence {
  readonly decimals: Record<"." | ",", number>;
  readonly groupings: string[];
  /** Those like 1.234. */
  readonly doubtful: string[];
  /** Money seldom has three decimals. */
  readonly isMoney: boolean;
}

function evidenceIn(sample: Sample): Evidence {
  const unit = unitIn(sample) ?? NO_UNIT;
  const isMoney = !isPercent(unit) && isMoneyOrPercent({ ...unit, digits: "1.00", negative: false }, " ");
  const evidence: Evidence = { decimals: { ".": 0, ",": 0 }, groupings: [], doubtful: [], isMoney };
  for (const written of sample.keys()) {
    if (typeof written !== "string") continue;
    const cell = unit !== NO_UNIT || written[0] === "(" ? (splitAmount(written)?.digits ?? written) : written;
    const grouped = GROUPED.exec(cell);
    if (!grouped) {
      if (FRACTION.test(cell)) evidence.decimals[cell.includes(",") ? "," : "."]++;
      continue;
    }
    const [, group, more, mark] = grouped;
    if (mark || ((more || COMMA_CURRENCIES.test(unit.prefix)) && group === ",") || /['’\u00a0\u202f]/.test(group)) {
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
  const suspect = columns.find(({ doubtful, decimals, isMoney }, j) => {
    const amongHundreds = (): boolean =>
      decimals["."] === 0 && (isMoney || [...samples[j].keys()].some((cell) => /^\d{3}(?: ?\D+)?$/.test(String(cell))));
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
const WHOLE = /^-?\d+(?:\.0+)?$/;
const CODE_NAME = /(?:^| )(?:id|(?<!of )code|zip|zip ?5|(?:zip|post|postal|pin)code|plz|cep|fips|sku)$/;
/** Whether whole numbers under this name stand for things, such as places or stores, and measure nothing. */
export function namesCodes(name: string): boolean {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[_.-]/g, " ");
  return CODE_NAME.test(words.toLowerCase());
}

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
  // Writing out a typed format's fractions would take long, and show nothing new.
  if (filled.every((cell) => typeof cell === "number") && !filled.every(Number.isInteger)) return "number";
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
  if (words.cells === 0 && distinct < cells && namesCodes(name) && filled.every((cell) => WHOLE.test(String(cell)))) {
    return areVaried(distinct, cells) ? "identifier" : "categorical";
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

/** So many different numbers may be the levels of a category. */
const FEW_NUMBERS = 12;
const BOUND = /^[<>≤≥~]\s?/;

/** Whether words among numbers are part of the column, as in 2, 3, 4, 5more, and not strays. */
function wordsBelong(numbers: CellGroup, words: CellGroup): boolean {
  const share = words.cells / (numbers.cells + words.cells);
  // One or two numbers do not make a column of numbers.
  if (words.cells > 0 && numbers.cells < 3) return true;
  if (numbers.values.length > FEW_NUMBERS)
    return words.values.length >= Math.min(10 + numbers.values.length / 20, 50) && share >= 0.1;
  return share > 0.5 || (numbers.cells >= 2 * numbers.values.length && words.cells >= 3 && share >= 0.05);
}

/**
 * Whether words are numbers with one unit or a bound, as in 3.5 kg or <0.1, which must not pass for categories. A few
 * whole ones, such as 36 months and 60 months, do as well as categories.
 */
function areMeasurements(words: readonly string[], distinct: number): boolean {
  const unitOf = (word: string): string | undefined => {
    const text = word.normalize("NFKC").replace(BOUND, "");
    const amount = splitAmount(text);
    if (!amount || isPadded(amount.digits)) return undefined;
    return symbolOf(amount) === "" || isQuantity(amount, text) ? symbolOf(amount) : undefined;
  };
  const some = words.slice(0, 200).map(unitOf);
  const unit = some.find((each) => each !== undefined);
  if (unit === undefined) return false;
  const share = some.filter((each) => each === unit).length / some.length;
  if (distinct > ENOUGH) return share >= 0.9;
  const allHaveUnit =
    unit !== "" && share === 1 && words.length === distinct && !words.some((word) => BOUND.test(word));
  return allHaveUnit && (distinct > FEW_NUMBERS || words.some((word) => /\d[.,]\d\d?(?!\d)/.test(word)));
}
