import { emptyColumn } from "../data/column.js";
import { asFeatures } from "../data/dates.js";
import { columnOf } from "../data/records.js";
import type { Table } from "../data/table.js";
import { fail } from "../errors.js";
import { CategoryChecker } from "../io/columns/category-checker.js";
import type { OpenFile } from "../io/columns/schema.js";
import type { OpenTable } from "../io/open.js";
import { advice, type Message, option } from "../messages.js";
import { inputNamer } from "../models/columns/dates.js";
import { readOptions } from "../options.js";
import { Dataset } from "./dataset/dataset.js";
import { Input } from "./dataset/input.js";
import { givenRoles, labelReader, type Roles } from "./dataset/roles.js";
import { Summarizer, summarizeSparse } from "./dataset/summary.js";
import { likelyTargets } from "./dataset/target.js";
import type { Source } from "./options/columns.js";
import { INSPECT_OPTIONS, type InspectOptions } from "./options/workflows.js";
import { Profiler } from "./profile/profiler.js";
import type { ColumnSummary, Inspection } from "./results.js";

interface Summary {
  readonly rows: number;
  readonly columns: ColumnSummary[];
  readonly warnings: Message[];
  readonly firstRows?: Inspection["firstRows"];
}

const FIRST_ROWS = 5;

/**
 * Says how a source is read and sums up each column, in memory that does not grow with the rows. With a `target`, it
 * also measures what each other column says of it.
 */
export async function inspect(source: Source, given: InspectOptions = {}): Promise<Inspection> {
  const options = readOptions("inspect", given, INSPECT_OPTIONS, {});
  const idle =
    options.target === undefined && (["weight", "label"] as const).find((name) => options[name] !== undefined);
  if (idle) fail("INVALID_OPTION", advice`${option(idle)} changes nothing without ${option("target")}.`);
  const input = new Input(source, given);
  const { file, roles, targets } = await input.open((file) => {
    const roles = givenRoles(file, options);
    const { target, features } = roles;
    const candidates = file.names.filter((name) => name === target || features.includes(name));
    const targets = likelyTargets(file, target === undefined ? features : candidates);
    const labels = target === undefined ? undefined : labelReader(file, target, roles, options);
    return { file, roles: { ...roles, labels }, targets };
  });
  const { rows, columns, warnings, firstRows } = await (options.peek
    ? leaveUnread(file)
    : roles.labels
      ? measure(file, roles)
      : summarize(file));
  const { notes: _, ...read } = file.source;
  const { name, names } = file;
  const sparse = file.sparse && { sparse: summarizeSparse(file.sparse) };
  return {
    name,
    rows,
    read,
    names: [...names],
    columns,
    ...(firstRows && { firstRows }),
    ...sparse,
    ...(roles.labels && { target: roles.target }),
    likelyTargets: targets,
    warnings: input.word(warnings),
  };
}

async function leaveUnread(file: OpenTable): Promise<Summary> {
  await file.close();
  return { rows: 0, columns: [], warnings: [...file.warnings] };
}

async function summarize(file: OpenFile): Promise<Summary> {
  const summarizer = new Summarizer();
  const checker = new CategoryChecker();
  const firstRows: Inspection["firstRows"] = [];
  for await (const batch of file.batches()) {
    for (let r = 0; r < batch.rows && firstRows.length < FIRST_ROWS; r++) firstRows.push(batch.row(r));
    checker.add(batch);
    summarizer.add(batch);
  }
  return {
    rows: summarizer.rows,
    columns: summarizer.columns(),
    firstRows,
    warnings: [...file.warnings, ...checker.warnings()],
  };
}

/** The summary is of all the rows, and the bits are of those that have a label. */
async function measure(file: OpenFile, roles: Roles): Promise<Summary> {
  const summarizer = new Summarizer();
  const profiler = new Profiler();
  async function* batches(): AsyncGenerator<Table, void, undefined> {
    for await (const batch of file.batches()) {
      // The target's cells are still as they were written, so it is summed up once they are labels.
      summarizer.add(batch.with(batch.columns.map((of) => (of.name === roles.target ? emptyColumn(of.name, 0) : of))));
      yield batch;
    }
  }
  const dataset = new Dataset({ ...file, batches }, roles);
  for await (const { X, target, weights } of dataset.batches()) {
    summarizer.addCells(columnOf(dataset.target, X.rows, (r) => target.classes[target.codes[r]]));
    if (!X.sparseRows) profiler.add(asFeatures(X), target, weights);
  }
  const summaries = summarizer.columns();
  const inputOf = inputNamer(summaries.flatMap(({ name, type }) => (type === "date" ? name : [])));
  // A date says as much as its most telling part, which comes last here.
  const measured = new Map(
    profiler
      .ranking()
      .reverse()
      .map(({ name, bits }) => [inputOf(name), { bits }]),
  );
  const columns = summaries.map((column) => ({ ...column, ...measured.get(column.name) }));
  return { rows: summarizer.rows, columns, warnings: dataset.warnings() };
}
