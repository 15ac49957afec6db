import type { CellType } from "../../data/column.js";
import type { Table, TableSource } from "../../data/table.js";
import { show } from "../../errors.js";
import type { Message } from "../../messages.js";
import type { Padding } from "../delimited/padding.js";
import { TimeReader } from "../times/reader.js";
import type { Cell, CellReader, ColumnRule } from "./cells.js";
import { inferType, type Sample, showsDecimal, unitIn } from "./infer.js";
import { TypeChecker } from "./type-checker.js";
import { isPercent, symbolOf, type Unit } from "./units.js";

/** A type, or `"skip"` for a column that nobody needs, whose cells are then not even checked. */
export type Role = CellType | "skip";

/** What a format's reader makes of a column. */
export type RawRole = Exclude<Role, "date">;

/** Each column's role: chosen by the caller, or else inferred from its first values, wherever those come. */
export class Schema {
  /** For the columns that nobody chose a role for, in place of inference. */
  fallback: Role | undefined;
  /** Whether the user has a way to leave a column out, for a message to suggest. */
  canSkip = true;
  readonly times: TimeReader;
  readonly #roles = new Map<string, Role>();
  readonly #required = new Set<string>();
  /** What a model learned of its columns, which wins over what their cells suggest. */
  readonly #trained = new Map<string, ColumnRule>();
  readonly #rules = new Map<string, ColumnRule>();
  readonly reader: CellReader;
  /** Holds each inferred type against the later rows. */
  readonly checker: TypeChecker;
  readonly #samples: ReadonlyMap<string, Sample>;
  readonly #unnamed: string | undefined;

  /** `unnamed` is a first column that the header gives no name, which is how pandas and R write row numbers. */
  constructor(reader: CellReader, samples: ReadonlyMap<string, Sample>, unnamed?: string) {
    this.reader = reader;
    this.checker = new TypeChecker(reader);
    this.times = new TimeReader(reader, reader.dates);
    this.#samples = samples;
    this.#unnamed = unnamed;
  }

  sample(name: string): Sample {
    return this.#samples.get(name) ?? new Map();
  }

  choose(name: string, role: Role): void {
    this.#roles.set(name, role);
    this.#required.delete(name);
    this.checker.forget(name);
    this.times.doubts.delete(name);
  }

  /** Chooses a type that a model or a role needs, so that no message suggests another. */
  require(name: string, type: CellType): void {
    this.choose(name, type);
    this.#required.add(name);
  }

  /** Reads a column as a model's training data was read. Returns a warning if its numbers may be on another scale. */
  follow(name: string, type: CellType, trained: ColumnRule): Message | undefined {
    this.require(name, type);
    this.#trained.set(name, trained);
    this.#rules.delete(name);
    if (type !== "number") return undefined;
    const { unit, needsUnit } = this.rule(name);
    if (!unit) return undefined;
    if (!trained.unit) {
      const scale = isPercent(unit) ? ", so 8% is read as 0.08" : "";
      return `Column ${show(name)} is in ${show(symbolOf(unit))}${scale}. Check that the model's plain numbers meant the same.`;
    }
    if (!isPercent(unit) || needsUnit) return undefined;
    const sizes = [...this.sample(name).keys()].map((cell) => Math.abs(this.reader.number(cell) ?? 0));
    if (sizes.filter((size) => size > 1).length <= sizes.filter((size) => size <= 1).length) return undefined;
    return `Column ${show(name)} had percent signs in training and has none here, so 8 is read as 800%. If it means 8%, add the signs.`;
  }

  /** How a column's cells are read. Its first values settle that, which are in `later` if the file's start has none. */
  rule(name: string, later?: () => Sample): ColumnRule {
    const trained = this.#trained.get(name) ?? {};
    if (this.#roles.get(name) !== "number") return trained;
    const settled = this.#rules.get(name);
    if (settled) return settled;
    const isFilled = (sample: Sample): boolean => [...sample.keys()].some((cell) => !this.reader.isGap(cell));
    const cells = later && !isFilled(this.sample(name)) ? later() : this.sample(name);
    const shown = unitIn(cells);
    const unit = trained.unit ?? shown;
    const rule = unit ? { unit, needsUnit: shown !== undefined && isPercent(unit) } : {};
    if (isFilled(cells)) this.#rules.set(name, rule);
    return rule;
  }

  /** Of the columns of numbers that have one. */
  units(): Record<string, Unit> | undefined {
    const units = [...this.#rules].flatMap(([name, { unit }]) =>
      unit && this.#roles.get(name) === "number" ? [[name, unit] as const] : [],
    );
    return units.length > 0 ? Object.fromEntries(units) : undefined;
  }

  /** Whether a column of numbers spells them as times of day or durations. */
  holdsClocks(name: string): boolean {
    return this.#roles.get(name) === "number" && this.times.holdsClocks(name, this.sample(name));
  }

  /** Why a column of numbers refused a cell, with only the remedies that can work in this file. */
  whyNotNumber(cell: Cell, name: string): Message {
    const decimalIsKnown = [...this.#samples.values()].some(showsDecimal);
    return this.reader
      .under(this.rule(name))
      .whyNotNumber(cell, this.#required.has(name) ? undefined : name, decimalIsKnown);
  }

  /** Skips a column because it seems to be an identifier, which the later rows must bear out. */
  leaveOut(name: string): void {
    this.#roles.set(name, "skip");
    this.checker.leaveUnread(name);
  }

  /** Nothing, while the column has shown no value. `sample` gives it another chance. */
  role(name: string, sample: () => Sample = () => this.sample(name)): Role | undefined {
    const role = this.#roles.get(name) ?? this.fallback ?? this.#infer(name, sample());
    if (role) this.#roles.set(name, role);
    return role;
  }

  /** As `role`, except that dates, times and durations are kept as they are written, for `withTimes` to read. */
  rawRole(name: string, sample?: () => Sample): RawRole | undefined {
    const role = this.role(name, sample);
    return role === "date" || this.holdsClocks(name) ? "identifier" : role;
  }

  /** A reader's batch, with its dates, times and durations as seconds. */
  withTimes(batch: Table): Table {
    const columns = batch.columns.map((column) => {
      const role = this.#roles.get(column.name);
      if (column.type === "number") return column;
      if (role === "date") return this.times.dates(column, batch, this.sample(column.name));
      return role === "number" ? this.times.clocks(column, batch) : column;
    });
    return batch.with(columns);
  }

  #infer(name: string, sample: Sample): CellType | undefined {
    const timed = this.times.infer(name, sample);
    if (timed) return timed;
    const unnamed = name === this.#unnamed;
    const type = inferType(name, sample, this.reader, unnamed);
    if (type) this.checker.watch(name, type, sample, unnamed);
    return type;
  }
}

/** The width of a file's sparse rows and, unless it streams them to a fitted model, their number and their values. */
export interface SparseShape {
  readonly cols: number;
  readonly rows?: number;
  readonly data?: Float64Array;
}

/** A file whose start has been looked at. */
export interface OpenFile {
  /** What messages call it. */
  readonly name: string;
  /** Later records of JSON may bring more, and so may unnamed columns that are first filled late. */
  readonly names: readonly string[];
  readonly source: TableSource;
  /** What `source.notes` says, with the remedies still as data. */
  readonly warnings: Message[];
  readonly schema: Schema;
  /** Its features are sparse rows, which `names` leaves out. */
  readonly sparse?: SparseShape;
  /** The one of `names` that the file itself says holds its rows' weights. */
  readonly weight?: string;
  /** Those of `names` that the first record lacks, or that hardly any other has. */
  readonly late?: readonly string[];
  /** Those of `names` that the file itself says only label its rows. */
  readonly index?: readonly string[];
  /** The names of JSON's lists, whose items are among `names` as `tags.1` and so on. */
  readonly lists?: ReadonlySet<string>;
  /** How many rows came before the first blank line that was skipped. */
  firstBlank?(): number | undefined;
  /** In the order of `names`, the blanks that delimited text has round each column's cells. */
  paddings?(): (Padding | undefined)[];
  /** Reads the rows, once. Where batches begin and end depends on the content alone. */
  batches(): AsyncGenerator<Table, void, undefined>;
}
