// A column of labels or groups is read as it is written, and only then as numbers, so that no two become one unseen.

import { booleanAmong } from "../../data/booleans.js";
import type { CodedColumn } from "../../data/column.js";
import { Dictionary } from "../../data/dictionary.js";
import type { Label } from "../../data/labels.js";
import { asCoded } from "../../data/records.js";
import type { Table } from "../../data/table.js";
import { fail, show, showSome } from "../../errors.js";
import { type Cell, type CellReader, isLongInteger } from "../../io/columns/cells.js";
import type { OpenFile } from "../../io/columns/schema.js";
import { advice, type Message, option } from "../../messages.js";

export interface LabelSettings {
  readonly role: "label" | "group";
  /** The type that the user gave the column. Numbers are then equal by value, however they are written. */
  readonly type?: "number" | "categorical";
  readonly renames?: ReadonlyMap<string, Label>;
  /** Those of the model that the labels are to be compared with. */
  readonly classes?: readonly Label[];
}

/** Stops the reading at the cell in hand. */
type Refuse = (problem: Message) => never;

/** One number, less what makes no other label of it: a plus sign, and a fraction of zeros. */
const spellingOf = (text: string): string => text.replace(/^\+|[.,]0*$|^-(?=0[.,]?0*$)/g, "");

export class LabelReader {
  readonly name: string;
  /** The marks that have stood in place of a label. */
  readonly gapMarks = new Set<string>();
  readonly #settings: LabelSettings;
  readonly #reader: CellReader;
  /** The model's classes that are spelt as marks for a gap. */
  readonly #learned: ReadonlySet<Label>;
  readonly #renames = new Map<string, string>();
  readonly #unusedRenames: Set<string>;
  readonly #numeric: boolean;
  /** How each number was first written. */
  readonly #spellings = new Map<number, string>();
  readonly #warnings: Message[] = [];

  /** Decides from the file's start whether the column holds numbers, and has the file give its cells as written. */
  constructor({ schema }: OpenFile, name: string, settings: LabelSettings) {
    const { type, classes, renames = [] } = settings;
    this.name = name;
    this.#settings = settings;
    this.#reader = schema.reader;
    this.#learned = new Set(classes?.filter((label) => this.#reader.isGap(label)));
    for (const [from, to] of renames) this.#renames.set(this.#key(from), String(to).trim());
    this.#unusedRenames = new Set(this.#renames.keys());

    const cells = [...schema.sample(name).keys()].map((cell) => this.#renamed(cell) ?? cell);
    const filled = cells.filter((cell) => !this.#reader.isGap(cell));
    const isNumber = (cell: Cell): boolean => this.#reader.number(cell) !== undefined;
    // A few words among numbers are strays, to be refused, unless the user put them there.
    const strays =
      schema.role(name) === "number" && !schema.rule(name).unit && [...this.#renames.values()].every(isNumber);
    const numbers = filled.length > 0 && (strays || filled.every(isNumber));
    if (type) this.#numeric = type === "number";
    else if (classes) this.#numeric = numbers && typeof classes[0] === "number";
    else this.#numeric = numbers && this.#survive(filled);
    schema.choose(name, "identifier");
  }

  /** A batch's labels, each listed once. */
  read(table: Table): CodedColumn {
    const written = asCoded(table.require(this.name));
    const labels = new Dictionary<Label>();
    const UNREAD = -2;
    const recoded = new Int32Array(written.dictionary.length).fill(UNREAD);
    const codes = new Int32Array(table.rows).fill(-1);
    let row = 0;
    const refuse: Refuse = (problem) =>
      fail("INVALID_FILE", advice`${table.where(row)}, column ${show(this.name)}: ${problem}`);
    for (; row < table.rows; row++) {
      const code = written.codes[row];
      if (code < 0) continue;
      if (recoded[code] === UNREAD) {
        const label = this.#label(written.dictionary[code], refuse);
        recoded[code] = label === null ? -1 : labels.add(label);
      }
      codes[row] = recoded[code];
    }
    if (new Set(labels.keys.map((label) => typeof label === "boolean")).size > 1) {
      const problem = `column ${show(this.name)} mixes booleans with other ${this.#settings.role}s`;
      fail("INVALID_DATA", `${table.where(0)} on: ${problem}. Use one type.`);
    }
    return { name: this.name, type: "categorical", codes, dictionary: labels.keys };
  }

  /** The part of a result's settings that concerns the labels. */
  settings(): { label?: [string, string][] } {
    return this.#renames.size > 0 ? { label: [...this.#renames] } : {};
  }

  warnings(): Message[] {
    const unused = [...this.#unusedRenames];
    if (unused.length === 0) return this.#warnings;
    return [
      ...this.#warnings,
      advice`${option("label")} renames ${showSome(unused)}, which no row has in column ${show(this.name)}.`,
    ];
  }

  #key(cell: Label): string {
    return this.#reader.category(String(cell));
  }

  #renamed(cell: Cell): string | undefined {
    if (cell === null || this.#renames.size === 0) return undefined;
    const key = this.#key(cell);
    const from = this.#renames.has(key) ? key : booleanAmong(key, (other) => this.#renames.has(other));
    if (from === undefined) return undefined;
    this.#unusedRenames.delete(from);
    return this.#renames.get(from);
  }

  #label(cell: Label, refuse: Refuse): Label | null {
    const renamed = this.#renamed(cell);
    if (renamed === "") return null;
    if (renamed !== undefined) return this.#numeric ? this.#number(renamed, refuse) : this.#key(renamed);
    if (this.#learned.has(cell)) return cell;
    // Beside labels that were renamed, booleans must be words too.
    const word = this.#renames.size > 0 ? String(cell) : cell;
    const label = this.#numeric ? this.#number(cell, refuse) : this.#reader.word(word, "categorical");
    if (label === null) this.gapMarks.add(String(cell));
    return label;
  }

  #number(cell: Label, refuse: Refuse): Label | null {
    const { role, type, classes } = this.#settings;
    const value = this.#reader.number(cell) ?? refuse(this.#reader.whyNotNumber(cell, this.name));
    if (Number.isNaN(value)) return null;
    if (type === "number") return value + 0;
    const spelling = spellingOf(String(cell));
    const long = isLongInteger(spelling) && !classes?.includes(value);
    const earlier = long ? undefined : this.#otherSpelling(value, spelling);
    if (!long && earlier === undefined) return value + 0; // -0 is 0
    // Groups need only differ, and a class that a model lacks is only a miss. Classes to be learned share one type.
    if (role === "group" || (long && classes)) return spelling;
    const retype = option("types", { [this.name]: "categorical" });
    if (earlier === undefined) {
      return refuse(
        advice`${spelling} has too many digits for a number, but the labels so far are numbers. Pass ${retype}.`,
      );
    }
    const apart = classes ? option("label", { [spelling]: "other" }) : retype;
    return refuse(
      advice`${show(spelling)} and the earlier ${show(earlier)} are one number. If they are different labels, pass ${apart}, and if not, ${option("label", { [spelling]: earlier })}.`,
    );
  }

  /** Notes how a number is written, and gives the way that it was first written if that differs. */
  #otherSpelling(value: number, spelling: string): string | undefined {
    const first = this.#spellings.get(value);
    if (first === undefined) this.#spellings.set(value, spelling);
    return first === spelling ? undefined : first;
  }

  /** Whether cells that differ would still differ as numbers, and keep their digits. */
  #survive(cells: readonly Cell[]): boolean {
    return cells.every((cell) => {
      const value = this.#reader.number(cell);
      const spelling = spellingOf(String(cell));
      if (value === undefined || Number.isNaN(value)) return true;
      if (isLongInteger(spelling)) return false;
      const earlier = this.#otherSpelling(value, spelling);
      if (earlier === undefined) return true;
      const problem = `Column ${show(this.name)} has both ${show(earlier)} and ${show(spelling)}, which count as different`;
      this.#warnings.push(
        advice`${problem}. If they are the same, pass ${option("types", { [this.name]: "number" })}.`,
      );
      return false;
    });
  }
}
