import { type CodedColumn, cellAt, type NumberColumn } from "../../data/column.js";
import { readWeights, Target } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import { gather, indicesWhere } from "../../data/take.js";
import { counted, fail, show, showSome } from "../../errors.js";
import { CategoryChecker } from "../../io/columns/category-checker.js";
import type { TrainingSource } from "../../io/columns/names.js";
import type { OpenFile } from "../../io/columns/schema.js";
import { LAYOUT_OPTIONS, type LayoutOptions } from "../../io/options.js";
import { advice, type Message, option } from "../../messages.js";
import { namesIn, pick } from "../../option-table.js";
import { firstNotBelow } from "../../parameters/axis.js";
import type { DatasetSummary } from "../results.js";
import type { LabelReader } from "./labels.js";
import type { Roles } from "./roles.js";

/** Some labelled rows. */
export interface Examples {
  readonly X: Table;
  /** How many labelled rows came before these. */
  readonly offset: number;
  readonly target: Target;
  readonly weights?: Float64Array;
  readonly groups?: Target;
  readonly times?: Float64Array;
}

/** A file whose columns have roles, read once as batches of labelled rows. */
export class Dataset {
  readonly file: OpenFile;
  readonly roles: Roles;
  readonly target: string;
  /** The labelled rows so far. */
  rows = 0;
  /** The rows so far that have no label. */
  skipped = 0;
  readonly #labels: LabelReader;
  readonly #checker = new CategoryChecker();
  /** For each row that had no label, how many labelled rows came before it. */
  readonly #unlabelled: number[] = [];

  constructor(file: OpenFile, roles: Roles) {
    this.file = file;
    this.roles = roles;
    this.#labels = roles.labels as LabelReader;
    this.target = this.#labels.name;
  }

  async *batches(): AsyncGenerator<Examples, void, undefined> {
    const { group, groups, weight, time, ignored } = this.roles;
    const others = new Set([this.target, group, weight, ...ignored.filter((name) => name === time)]);
    for await (const whole of this.file.batches()) {
      this.#checker.add(whole);
      const labels = this.#labels.read(whole);
      this.#checker.addValues(this.target, labels.dictionary);
      const rows = this.#labelledRows(labels);
      const table = rows ? whole.take(rows) : whole;
      this.rows += table.rows;
      this.skipped += whole.rows - table.rows;
      if (table.rows === 0) continue;
      yield {
        X: table.with(table.columns.filter(({ name }) => !others.has(name))),
        offset: this.rows - table.rows,
        target: Target.sorted(
          labels.dictionary,
          rows ? gather(labels.codes, rows, new Int32Array(rows.length)) : labels.codes,
        ),
        weights: weight === undefined ? undefined : weightsOf(table, weight),
        times: time === undefined ? undefined : timesOf(table, time),
        groups: groups && this.#groupsOf(table, groups),
      };
    }
    if (this.rows === 0) {
      fail(
        "INVALID_DATA",
        advice`${this.file.name} has no label in column ${show(this.target)}. Name another with ${option("target")}.`,
      );
    }
  }

  /** Nothing, if every row has a label. */
  #labelledRows({ codes }: CodedColumn): Int32Array | undefined {
    if (!codes.includes(-1)) return undefined;
    const rows = indicesWhere(codes.length, (r) => codes[r] >= 0);
    for (let r = 0, kept = 0; r < codes.length; r++) {
      if (rows[kept] === r) kept++;
      else this.#unlabelled.push(this.rows + kept);
    }
    return rows;
  }

  #groupsOf(table: Table, groups: LabelReader): Target {
    const column = groups.read(table);
    filled(table.with([column]), column.name, "group");
    this.#checker.addValues(column.name, column.dictionary);
    return Target.sorted(column.dictionary, column.codes);
  }

  /** A labelled row's index among all the file's rows. */
  sourceRow(index: number): number {
    return index + firstNotBelow(this.#unlabelled, 0, this.#unlabelled.length, index + 1);
  }

  warnings(): Message[] {
    const { skipped } = this;
    const marks = [...this.#labels.gapMarks];
    const why =
      marks.length > 0
        ? advice` ${showSome(marks)} marks a gap. If it is a label, give ${option("na")} a list without it.`
        : "";
    const unlabelled = advice`Skipped ${counted(skipped, "row")} with no label in column ${show(this.target)}.${why}`;
    const counters = this.roles.features
      .filter((name) => !this.roles.types.has(name) && countsRows(this.file, name))
      .map(
        (name) =>
          advice`Column ${show(name)} counts the rows. If it is only a row number, leave it out with ${option("ignore")}.`,
      );
    const labels = [...this.#labels.warnings(), ...(this.roles.groups?.warnings() ?? [])];
    return [
      ...(this.roles.doubt ? [this.roles.doubt] : []),
      ...(this.roles.timeNote ? [this.roles.timeNote] : []),
      ...this.file.warnings,
      ...labels,
      ...(skipped > 0 ? [unlabelled] : []),
      ...counters,
      ...this.#checker.warnings(),
    ];
  }

  /** What a model saves, so that it can read the next file as this one was read. */
  trainingSource(): TrainingSource {
    const { names, source, schema, weight } = this.file;
    const units = schema.units();
    const columns = names.filter((name) => name !== weight);
    const saved = pick(source as LayoutOptions, namesIn(LAYOUT_OPTIONS, "saved"));
    const clocks = this.roles.features.filter((name) => schema.holdsClocks(name));
    const padded = (this.file.paddings?.() ?? []).flatMap((padding, j) =>
      padding && schema.role(names[j]) === "categorical" ? [[names[j], padding] as const] : [],
    );
    return {
      target: this.target,
      columns,
      ...saved,
      header: source.header ?? true,
      ...(units && { units }),
      ...(clocks.length > 0 && { clocks }),
      ...(padded.length > 0 && { padding: Object.fromEntries(padded) }),
    };
  }

  /** The part of a result's settings that concerns the file. */
  settings(): Record<string, unknown> {
    const { target, group, weight, ignored, identifiers, read } = this.summary();
    return {
      target,
      ...this.#labels.settings(),
      group,
      weight,
      time: this.roles.time,
      ignore: [...ignored, ...identifiers],
      types: [...this.roles.types],
      read,
    };
  }

  summary(): DatasetSummary {
    const { file, rows, target } = this;
    const { group, weight, ignored, identifiers } = this.roles;
    const { notes: _, ...read } = file.source;
    const features = this.roles.features.map((name) => {
      const role = file.schema.role(name) ?? "empty";
      return { name, type: role === "skip" ? "unread" : role } as const;
    });
    const sparse = file.sparse && { sparseColumns: file.sparse.cols };
    return { name: file.name, rows, read, target, group, weight, features, ignored, identifiers, ...sparse };
  }
}

/** In a file sorted by class, such a column gives the answer away. */
function countsRows({ schema }: OpenFile, name: string): boolean {
  const sample = schema.sample(name);
  const first = Number(sample.keys().next().value);
  return (
    sample.size >= 20 &&
    first <= 1 &&
    [...sample].every(([cell, count], i) => count === 1 && Number(cell) === first + i)
  );
}

function filled(table: Table, name: string, role: string): Table {
  const column = table.require(name);
  for (let r = 0; r < table.rows; r++) {
    if (cellAt(column, r) !== null) continue;
    fail("INVALID_DATA", `${table.where(r)}, column ${show(name)}: The ${role} is missing. Fill it in.`);
  }
  return table;
}

function timesOf(table: Table, name: string): Float64Array {
  const { values } = table.require(name) as NumberColumn;
  if (values.includes(Number.NaN)) filled(table, name, "time");
  return values;
}

function weightsOf(table: Table, name: string): Float64Array | undefined {
  return readWeights(filled(table, name, "weight").column(name) as number[], table.rows, (r) => table.where(r));
}
