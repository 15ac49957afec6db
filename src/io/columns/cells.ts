// What one cell means. Every format, and both ways of splitting text, come through here.

import type { CodedColumn } from "../../data/column.js";
import type { Label } from "../../data/labels.js";
import { show } from "../../errors.js";
import { advice, type Message, option } from "../../messages.js";
import { tidyCategory } from "../../parameters/cells.js";
import type { DateOrder } from "../times/spellings.js";
import { isMoneyOrPercent, isPercent, NO_UNIT, splitAmount, symbolOf, type Unit } from "./units.js";

/** Text, or a value from a format that has types. */
export type Cell = Label | null;

/** How a file writes numbers and gaps. */
export interface Notation {
  readonly decimal: "." | ",";
  readonly thousands?: string;
  readonly na: readonly string[];
  /** For the dates whose own column leaves the order open. */
  readonly dates?: DateOrder;
}

/** How one column's cells are read, beyond the file's notation. It is plain data, so that it can go to a thread. */
export interface ColumnRule {
  readonly unit?: Unit;
  /** Every number but 0 must have the unit. Beside 8%, a bare 8 could mean either 8% or 800%. */
  readonly needsUnit?: boolean;
  /** Marks for a gap that are categories in this column. */
  readonly words?: readonly string[];
}

/** Normalising copies a whole document, and changes nothing that lacks one of these. */
const MAY_COMPOSE = /[\u0300-\uffff]/;

const SPACES = " \u00a0\u202f";
const DIGITS = String.raw`(?:\d+(?:[.,]\d*)?|[.,]\d+|\d{1,3}(?:[.,'’${SPACES}]\d{2,3})*[.,'’${SPACES}]\d{3}(?:[.,]\d+)?)`;
const NUMBER_LIKE = new RegExp(
  String.raw`^\(?[-+−]?(?:\p{Sc}\s?-?)?${DIGITS}(?:[eE][-+]?\d+)?(?:\s?[%\p{Sc}])?[-)]?$`,
  "u",
);

/** Whether a person would call this a number, in any notation and with any sign of money or percentage. */
export function looksNumeric(cell: Cell): boolean {
  if (typeof cell !== "string") return typeof cell === "number";
  if (cell.length < 400 && NUMBER_LIKE.test(cell)) return true;
  const amount = splitAmount(cell);
  return amount !== undefined && isMoneyOrPercent(amount, cell) && NUMBER_LIKE.test(amount.digits);
}

/** Whether text is a whole number past 2^53, where neighbours round to one value. */
export function isLongInteger(text: string): boolean {
  return /^[-+]?\d{16,}(?:\.0+)?$/.test(text) && !Number.isSafeInteger(Number(text));
}

/** Whether whole numbers are codes that a number would round: most are that long, or there are few different ones. */
export function areLongCodes(cells: readonly Cell[]): boolean {
  if (!cells.every((cell) => /^-?\d+(?:\.0+)?$/.test(String(cell)))) return false;
  // A float that was written out in full comes back as it was.
  const rounded = cells.filter(
    (cell) => typeof cell === "string" && isLongInteger(cell) && String(Number(cell)) !== cell.replace(/\..*/, ""),
  );
  return rounded.length > 0 && (cells.length <= 20 || 4 * rounded.length >= cells.length);
}

export class CellReader {
  /** The format has nulls of its own and nobody listed any marks, so "NA" is a gap only among numbers. */
  readonly marksAreWords: boolean;
  /** Marks such as -999, which match by value. */
  readonly missingNumbers: readonly number[];
  readonly dates: DateOrder | undefined;
  readonly #notation: Notation;
  readonly #marks: ReadonlySet<string>;
  /** Among numbers, "nan" and "NULL" can mean nothing else. Among words, "Na" can. */
  readonly #foldedMarks: ReadonlySet<string>;
  readonly #number: RegExp;
  readonly #grouping: RegExp | undefined;
  readonly #rule: ColumnRule | undefined;
  readonly #byRule = new Map<string, CellReader>();

  /** With no `rule` it reads only plain numbers, as labels need. */
  constructor(notation: Notation, marksAreWords = false, rule?: ColumnRule) {
    const { decimal, thousands, na } = notation;
    const group = thousands && `[${{ " ": SPACES, "'": "'’" }[thousands] ?? thousands}]`;
    const whole = group ? String.raw`(?:\d+|\d{1,3}(?:${group}\d{3})+)` : String.raw`\d+`;
    const mark = `[${decimal}]`;
    this.marksAreWords = marksAreWords;
    this.dates = notation.dates;
    this.#notation = notation;
    this.#rule = rule;
    this.#number = new RegExp(String.raw`^[-+−]?(?:${whole}(?:${mark}\d*)?|${mark}\d+)(?:[eE][-+]?\d+)?$`);
    this.#grouping = group ? new RegExp(group, "g") : undefined;
    this.#marks = new Set(["", ...na.map((text) => text.trim().normalize())]);
    this.#foldedMarks = new Set(Array.from(this.#marks, (text) => text.toLowerCase()));
    this.missingNumbers = na.map((text) => this.#parse(text.trim())).filter((value) => value !== undefined);
  }

  /** The reader of a column of features. Columns with the same rule share one. */
  under(rule: ColumnRule = {}): CellReader {
    const key = JSON.stringify(rule);
    const reader = this.#byRule.get(key) ?? new CellReader(this.#notation, this.marksAreWords, rule);
    this.#byRule.set(key, reader);
    return reader;
  }

  #parse(text: string): number | undefined {
    const { unit = NO_UNIT, needsUnit } = this.#rule ?? {};
    if (!needsUnit && this.#number.test(text)) return Number(this.#plain(text));
    const amount = this.#rule && splitAmount(text);
    if (!amount || !this.#number.test(amount.digits)) return undefined;
    // Moving the decimal point rounds once, so 8.04% is exactly the 0.0804 of a workbook. Dividing would round twice.
    const [digits, exponent = 0] = this.#plain(amount.digits).split(/e/i);
    const size = Number(`${digits}e${Number(exponent) - (isPercent(amount) ? 2 : 0)}`);
    const fits = symbolOf(amount) === "" ? !needsUnit || size === 0 : symbolOf(amount) === symbolOf(unit);
    if (!fits || Number.isNaN(size)) return undefined;
    return amount.negative ? -size : size;
  }

  /** A number of this notation, as JavaScript writes it. */
  #plain(text: string): string {
    return (this.#grouping ? text.replace(this.#grouping, "") : text).replace(",", ".").replace("−", "-");
  }

  /** Whether the cell would be a gap among numbers. */
  isGap(cell: Cell): boolean {
    return cell === null || (typeof cell === "string" && this.#foldedMarks.has(cell.trim().toLowerCase()));
  }

  /** The cell's number, NaN if it is missing, or nothing if it is neither. */
  number(cell: Cell): number | undefined {
    const value = typeof cell === "string" ? this.#parse(cell.trim()) : cell;
    if (typeof value !== "number") return this.isGap(cell) ? Number.NaN : undefined;
    if (this.missingNumbers.includes(value)) return Number.NaN;
    return Math.abs(value) === Infinity ? undefined : value;
  }

  /** The cell as a category, a document or an identifier. Identifiers are kept as they are written. */
  word(cell: Cell, type: CodedColumn["type"]): Cell {
    if (cell === null || Number.isNaN(cell)) return null;
    if (typeof cell === "boolean") return cell;
    const text = String(cell).trim();
    if (type === "identifier") return text === "" ? null : text;
    const word = MAY_COMPOSE.test(text) ? text.normalize() : text;
    if (this.marksAreWords ? word === "" : this.#marks.has(word))
      return this.#rule?.words?.includes(word) ? word : null;
    return type === "categorical" ? this.category(word) : word;
  }

  /** Text as a category. */
  category(text: string): string {
    const isThousands = this.#notation.thousands === "." && text.trimEnd().endsWith(".000");
    return isThousands ? text.trim().normalize() : tidyCategory(text);
  }

  /** Why `number` refused a cell, and what to do. With no `column`, its type is not the user's to change. */
  whyNotNumber(cell: Cell, column: string | undefined, decimalIsKnown = false): Message {
    const text = String(cell).trim();
    const value = show(typeof cell === "string" ? text : cell);
    const na = option("na");
    const orRetype = column === undefined ? "" : advice`, or pass ${option("types", { [column]: "categorical" })}`;
    if (/^[-+]?inf/i.test(text) && /inf(inity)?$/i.test(text))
      return advice`${value} is not finite. List it under ${na}.`;
    if (this.#parse(text) !== undefined) return advice`${value} is too large for a number. Fix the cell${orRetype}.`;
    const amount = splitAmount(text);
    const own = symbolOf(this.#rule?.unit ?? NO_UNIT);
    const found = amount ? symbolOf(amount) : own;
    if (own !== "" && found !== own && (found !== "" || this.#rule?.needsUnit)) {
      const problem = `${value} ${found ? `is in ${show(found)}` : "has no unit"}, but the column is in ${show(own)}`;
      return advice`${problem}. Convert the cells to one unit${orRetype}.`;
    }
    const mark = found === own && /^[1-9]\d{0,2}([.,])\d{3}$/.exec(amount?.digits ?? "")?.[1];
    if (mark) {
      const [thousands, decimal] = [option("thousands", mark), option("decimal", mark)];
      return advice`${value} is ambiguous. Pass ${thousands} if it means ${text.replace(mark, "")}, or ${decimalIsKnown ? "fix the cell" : decimal}.`;
    }
    if (!looksNumeric(found === own && amount ? amount.digits : text)) {
      const remedy = advice`Fix the cell, ${orRetype ? "" : "or "}list it under ${na} with any other marks for a gap${orRetype}.`;
      return advice`${value} is not a number, but the column holds numbers. ${remedy}`;
    }
    const problem = `${value} is not a plain number with the decimal mark "${this.#notation.decimal}"`;
    const remedy =
      found !== own || (!(amount && this.#rule) && /[%()\p{Sc}]|-$/u.test(text))
        ? "Write it as the column's other numbers are written"
        : advice`Set ${option("decimal")} and ${option("thousands")}`;
    return advice`${problem}. ${remedy}${orRetype}.`;
  }
}
