// Makes flags from tables of options, and lists the flags that only the command has.

import { Option } from "commander";
import { anyText } from "../io/options.js";
import {
  choice,
  type Entry,
  entry,
  type OptionsOf,
  type OptionTable,
  type Section,
  section,
  toggle,
  whole,
} from "../option-table.js";
import { wholeNumber } from "../options.js";
import type {
  CompareOptions,
  PredictOptions,
  TrainOptions,
  TuneOptions,
  ValidateOptions,
} from "../workflows/options/workflows.js";
import { flagName } from "./shared/words.js";
import { readValue } from "./syntax.js";

/** Where to write and how to run, which no workflow is told. */
export const COMMAND_OPTIONS = {
  ...section("output", {
    output: entry<string>(anyText, { argument: "file", help: "write here, not to standard output" }),
    json: toggle({ help: "print JSON" }),
    predictions: entry<string>(anyText, { argument: "file", help: "write each row's prediction as CSV" }),
    report: entry<string>(anyText, { argument: "file", help: "write an HTML report" }),
    explain: toggle({ help: "add the features that most favour the prediction" }),
  }),
  ...section("speed", {
    jobs: whole(wholeNumber(1, 64), "threads that parse the file"),
    backend: choice(["auto", "wasm", "reference"], { argument: "name", help: "where the hot loops run" }),
  }),
  ...section("database", {
    // The rule takes any text, because Commander would quote a refused URL with its password.
    database: entry<string>(anyText, {
      argument: "url",
      help: "<data> is a table or a query in duckdb:, duckdb:FILE, postgres://... or spark://...",
    }),
    into: entry<string>(anyText, { argument: "table", help: "write the rows and their predictions to this new table" }),
  }),
};

export const EXPORT_OPTIONS = section("output", {
  to: choice(["js", "onnx", "duckdb", "postgres", "spark"], {
    argument: "format",
    help: "a JavaScript module, ONNX, or a dialect of SQL",
  }),
  from: entry<string>(anyText, { argument: "table", help: "the table or query that the SQL scores (default: data)" }),
  precision: choice(["float32", "float64"], { argument: "type", help: "of ONNX's numeric inputs (default: float32)" }),
});

/** Any workflow's options. A command has flags only for those that its own workflow takes. */
export type WorkflowOptions = Omit<ValidateOptions, "predictions" | "onPredictions" | "report"> &
  Omit<TuneOptions, keyof ValidateOptions> &
  Pick<CompareOptions, "models"> &
  TrainOptions &
  PredictOptions;

export interface Flags extends Omit<WorkflowOptions, "types" | "stopWords">, OptionsOf<typeof COMMAND_OPTIONS> {
  /** Files. Only `tune` takes more than one. */
  readonly stopWords?: readonly string[];
  readonly type?: WorkflowOptions["types"];
}

/** In the order of the help. */
const HEADINGS: Record<Section, string> = {
  columns: "Columns, by name or by number from 1:",
  model: "Model:",
  modelsToTry: "Model (a setting that is given replaces the values to try):",
  text: "Text, for every text column:",
  textsToTry: "Text, for every text column (each takes the values to try):",
  decisions: "Decisions:",
  overrides: "Decisions (in place of the model's own):",
  folds: "Folds:",
  ranking: "Ranking:",
  output: "Output:",
  reading: "Reading (decided from the file unless given):",
  speed: "Speed and memory:",
  database: "In a database:",
};

/** The flags of a table's options. A command refuses to run without the `required` one. */
export function flagsOf(table: OptionTable, required?: string): Option[] {
  return Object.entries(HEADINGS).flatMap(([section, heading]) =>
    Object.entries(table)
      .filter(([, entry]) => entry.section === section)
      .flatMap(([name, entry]) => flagsFor(flagName(name), entry))
      .map((option) => option.helpGroup(heading).makeOptionMandatory(option.name() === required)),
  );
}

function flagsFor(name: string, entry: Entry): Option[] {
  const { help, helpOff, argument, choices, syntax } = entry;
  const off = helpOff ? [new Option(`--no-${name}`, helpOff)] : [];
  if (!help) return off;
  const on = new Option(`${name === "output" ? "-o, " : ""}--${name}${argument ? ` <${argument}>` : ""}`, help);
  if (choices && !syntax) on.choices(choices.map(String));
  else if (argument) on.argParser((text, earlier) => readValue(entry, text, earlier));
  return [on, ...off];
}
