// A type that was inferred from a file's first rows is held against the rest of them. The rows before have been handed
// on by then, so a type that turns out wrong stops the reading, and the message names the one to give.

import type { CellType, CodedColumn, Column } from "../../data/column.js";
import { Dictionary } from "../../data/dictionary.js";
import type { Label } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import { histogram, indicesWhere } from "../../data/take.js";
import { roughWordCount } from "../../data/text/recognition.js";
import { fail, show } from "../../errors.js";
import { advice, type Message, option, type Remedy } from "../../messages.js";
import { areLongCodes, type Cell, type CellReader, isLongInteger, looksNumeric } from "./cells.js";
import { inferType, isPadded, isRowNames, namesCodes, type Sample, sampleIn } from "./infer.js";

type Where = (row: number) => string;

/** Identifiers that nobody reads are looked at in full for this many rows, and then one part in `THINNING`. */
const FULL_ROWS = 2 ** 15;
const THINNING = 32;
const RUN_ROWS = 2 ** 8;
/** Among all the columns, and the length of each. */
const REMEMBERED_IDENTIFIERS = 2 ** 16;
const REMEMBERED_LENGTH = 100;
/** How many of a batch's different values are looked at, for what they are. */
const PROBES = 128;
/** Fewer cells than this are strays, whatever their share of the rows. */
const ENOUGH = 50;

/** Values that make poor categories, unless they recur. */
const SORTS = {
  text: (cell: Cell): boolean => typeof cell === "string" && roughWordCount(cell) >= 2,
  number: looksNumeric,
};
type Sort = keyof typeof SORTS;
const isRare = (count: number): boolean => count <= 2;

/** About how many cells hold a rare value of this sort. */
function rareCells(values: readonly Cell[], counts: ArrayLike<number>, sort: Sort): number {
  const step = Math.ceil(values.length / PROBES);
  let cells = 0;
  for (let i = 0; i < values.length; i += step) if (isRare(counts[i]) && SORTS[sort](values[i])) cells += counts[i];
  return cells * step;
}

function refuse(place: string, name: string, problem: Message): never {
  return fail("INVALID_FILE", advice`${place}, column ${show(name)}: ${problem}`);
}

/** What the rows so far say of a column that was taken for words. */
class WordEvidence {
  readonly type: CodedColumn["type"];
  readonly #name: string;
  readonly #reader: CellReader;
  /** For each sort of value, the share of the rows that it must pass, and how many have it. */
  readonly #rivals: { sort: Sort; share: number; cells: number }[];
  readonly #occurrences = new Map<Cell, number>();
  #repeats = 0;
  #rows = 0;

  constructor(name: string, type: CodedColumn["type"], sample: Sample, reader: CellReader) {
    this.type = type;
    this.#name = name;
    this.#reader = reader;
    const [values, counts] = [[...sample.keys()], [...sample.values()]];
    const cells = counts.reduce((sum, count) => sum + count, 0);
    // Far more than at the start, so that a column near the border between two types stays what it was.
    this.#rivals = (["text", "number"] as const)
      .filter((sort) => sort !== type && !(sort === "number" && namesCodes(name)))
      .map((sort) => ({ sort, share: 0.05 + (3 * rareCells(values, counts, sort)) / cells, cells: 0 }));
  }

  /** Each of the column's cells stands for `weight` rows. At most `room` values are remembered. */
  add(column: CodedColumn, where: Where, weight: number, room: number): void {
    const { codes, dictionary } = column;
    this.#rows += weight * codes.length;
    if (this.type !== "identifier" && dictionary.length < ENOUGH / 2) return;
    const counts = histogram(codes, dictionary.length);
    const stop = (isExample: (code: number) => boolean, problem: Message): never => {
      const row = codes.findIndex((code) => code >= 0 && isExample(code));
      return refuse(where(row), this.#name, advice`${show(dictionary[codes[row]])} ${problem}`);
    };

    for (const rival of this.#rivals) {
      const cells = rareCells(dictionary, counts, rival.sort);
      rival.cells += weight * cells;
      if (cells < ENOUGH || rival.cells <= rival.share * this.#rows) continue;
      if (inferType("", sampleIn(column), this.#reader) !== rival.sort) continue;
      stop((code) => isRare(counts[code]) && SORTS[rival.sort](dictionary[code]), this.#turnsInto(rival.sort));
    }
    if (this.type !== "identifier") return;
    const recurring = this.#countRepeats(dictionary, counts, weight, room);
    // One value that recurs is a stand-in, such as "guest".
    if (recurring.size > 1 && this.#repeats >= Math.max(ENOUGH, 0.1 * this.#rows)) {
      const remedy = advice`Pass ${this.#as("categorical")} to learn from it, or ${this.#as("identifier")} to leave it out.`;
      stop(
        (code) => recurring.has(code),
        advice`recurs, as many values do, but the first rows were all different and made the column an identifier. ${remedy}`,
      );
    }
  }

  /** A duplicate is common among identifiers, so only a value's third cell and those after it count. */
  #countRepeats(values: readonly Cell[], counts: Int32Array, weight: number, room: number): Set<number> {
    const occurrences = this.#occurrences;
    const recurring = new Set<number>();
    if (occurrences.size >= room) occurrences.clear();
    for (let code = 0; code < values.length; code++) {
      const value = values[code];
      const isRemembered = occurrences.size < room && String(value).length <= REMEMBERED_LENGTH;
      const total = counts[code] + (isRemembered ? (occurrences.get(value) ?? 0) : 0);
      if (isRemembered) occurrences.set(value, total);
      if (isRare(total) || this.#reader.isGap(value)) continue;
      this.#repeats += weight * Math.min(counts[code], total - 2);
      recurring.add(code);
    }
    return recurring;
  }

  #turnsInto(sort: Sort): Message {
    const problem = `is ${sort === "text" ? "text" : "a number"}, as many cells are, but the first rows made the column ${this.type === "identifier" ? "an identifier" : this.type}`;
    const gaps = sort === "number" ? advice` and list its words under ${option("na")}` : "";
    return advice`${problem}. Pass ${this.#as(sort)}${gaps}, or ${this.#as(this.type)}.`;
  }

  #as(type: CellType): Remedy {
    return option("types", { [this.#name]: type });
  }
}

/** Watches the columns whose types were inferred. Its memory does not grow with the rows. */
export class TypeChecker {
  readonly #reader: CellReader;
  readonly #words = new Map<string, WordEvidence>();
  /** Columns of numbers that have been whole so far, and so may yet turn out to be codes. */
  readonly #whole = new Set<string>();
  readonly #unread = new Set<string>();
  #identifiers = 0;
  #rows = 0;

  constructor(reader: CellReader) {
    this.#reader = reader;
  }

  watch(name: string, type: Column["type"], sample: Sample, unnamed: boolean): void {
    if (type === "number") {
      const isWhole = (cell: Cell): boolean => /^\d{1,15}$/.test(String(cell)) || this.#reader.isGap(cell);
      if ([...sample.keys()].every(isWhole)) this.#whole.add(name);
    } else if (type !== "identifier" || !(unnamed || isRowNames(name))) {
      this.#words.set(name, new WordEvidence(name, type, sample, this.#reader));
      if (type === "identifier") this.#identifiers++;
    }
  }

  forget(name: string): void {
    this.#words.delete(name);
    this.#whole.delete(name);
    this.#unread.delete(name);
  }

  /** Notes that no batch will hold this column, so that its reader must show some of it to `addUnread`. */
  leaveUnread(name: string): void {
    if (this.#words.has(name)) this.#unread.add(name);
  }

  isUnread(name: string): boolean {
    return this.#unread.has(name);
  }

  /** Whether its reader must show `addNumerals` the cells that have a leading zero, a fraction or many digits. */
  isWhole(name: string): boolean {
    return this.#whole.has(name);
  }

  /** How much of a batch's unread columns to show. Making a string of every cell would take most of the time. */
  shareToShow(rows: number): number {
    return this.#rows < FULL_ROWS ? 1 : Math.min(1, Math.max(1 / THINNING, RUN_ROWS / rows));
  }

  add(batch: Table): void {
    this.#rows += batch.rows;
    for (const column of batch.columns) {
      if (column.type !== "number") this.#addWords(column, (row) => batch.where(row), 1);
    }
  }

  /** `column` is a part of a batch of `rows`. */
  addUnread(column: CodedColumn, where: Where, rows: number): void {
    if (column.codes.length > 0) this.#addWords(column, where, rows / column.codes.length);
  }

  /** Some cells of a whole column, as they are written. A fraction among them shows that it holds numbers for good. */
  addNumerals(name: string, cells: ArrayLike<unknown>, where: Where): void {
    let padded = -1;
    const long: number[] = [];
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i] ?? null;
      const isPlain = typeof cell === "bigint" ? cell < Number.MAX_SAFE_INTEGER : typeof cell !== "string";
      if (isPlain || this.#reader.isGap(cell as Cell)) continue;
      const text = String(cell).trim();
      if (/[.,]/.test(text)) {
        this.forget(name);
        return;
      }
      if (padded < 0 && isPadded(text)) padded = i;
      if (long.length < ENOUGH && isLongInteger(text)) long.push(i);
    }
    const areLong = long.length === ENOUGH && areLongCodes(long.map((i) => String(cells[i])));
    if (padded < 0 && !areLong) return;
    const [first, sign] = padded < 0 ? [long[0], "more digits than a number keeps"] : [padded, "a leading zero"];
    const [codes, numbers] = ["categorical", "number"].map((type) => option("types", { [name]: type }));
    const problem = `${show(String(cells[first]))} has ${sign}, like a code, but the first rows made the column numbers`;
    refuse(where(first), name, advice`${problem}. Pass ${codes} to keep it as it is written, or ${numbers}.`);
  }

  /** An unread column of a typed format's batch. `cellOf` reads one of its values. */
  addUnreadValues(
    name: string,
    values: ArrayLike<unknown>,
    where: Where,
    cellOf: (value: unknown) => Cell | undefined,
  ): void {
    const isShown = (row: number): boolean => row < FULL_ROWS - this.#rows || row % (THINNING * RUN_ROWS) < RUN_ROWS;
    const rows = indicesWhere(values.length, isShown);
    const dictionary = new Dictionary<Label>();
    const codes = rows.map((row) => {
      const cell = cellOf(values[row]) ?? "";
      return cell === "" ? -1 : dictionary.add(cell);
    });
    const column = { name, type: "identifier", codes, dictionary: dictionary.keys } as const;
    this.addUnread(column, (i) => where(rows[i]), values.length);
  }

  #addWords(column: CodedColumn, where: Where, weight: number): void {
    this.#words.get(column.name)?.add(column, where, weight, REMEMBERED_IDENTIFIERS / this.#identifiers);
  }
}
