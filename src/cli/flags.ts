// Every flag, in the groups that commands share.

import { InvalidArgumentError, Option } from "commander";
import type { Backend } from "../engine/backend.js";
import { probability as probabilityRule } from "../models/decision.js";
import { probabilities } from "../models/priors.js";
import { sum } from "../validation/metrics/metrics.js";
import { SCORINGS } from "../validation/tune.js";
import type { GivenType, PredictOptions, TuneOptions, ValidateOptions } from "../workflows/options.js";
import { GIVEN_TYPES, MODELS } from "../workflows/rules.js";
import { textRules } from "../workflows/text.js";
import { splitRename } from "./shared/words.js";
import { NO_STOP_WORDS, stopWordFiles } from "./stop-words.js";

/** Any workflow's options. A command has flags only for those that its own workflow takes. */
export type WorkflowOptions = Omit<ValidateOptions, "predictions" | "onPredictions" | "report"> &
  Pick<TuneOptions, "scoring" | "nested" | "blend"> &
  PredictOptions;

export interface Flags extends Omit<WorkflowOptions, "types" | "stopWords"> {
  /** Files. Only `tune` takes more than one. */
  readonly stopWords?: readonly string[];
  readonly type?: readonly (readonly [column: string, type: GivenType])[];
  readonly explain?: boolean;
  readonly json?: boolean;
  readonly output?: string;
  readonly predictions?: string;
  readonly report?: string;
  readonly backend?: Backend;
  readonly jobs?: number;
  /** A URL, which may hold a password. */
  readonly database?: string;
  readonly into?: string;
}

function refuse(expected: string): never {
  throw new InvalidArgumentError(`Give ${expected}.`);
}

function number(text: string): number {
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : refuse("a number, such as 0.5");
}

function whole(least: number, most = 2 ** 32 - 1): (text: string) => number {
  const expected = `a whole number ${most > 1e9 ? `of at least ${least}` : `from ${least} to ${most}`}`;
  return (text) =>
    /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : refuse(expected);
}

function size(text: string): number {
  const [, amount, unit] =
    /^(\d+(?:\.\d+)?)\s*([kmg]?)(?:(?<=[kmg])i?b)?$/i.exec(text) ?? refuse("a size, such as 500MB");
  return Number(amount) * 1024 ** (1 + "kmg".indexOf(unit.toLowerCase() || "m"));
}

function typed(text: string): [string, GivenType] {
  const at = text.lastIndexOf("=");
  const type = text.slice(at + 1) as GivenType;
  return at > 0 && GIVEN_TYPES.includes(type)
    ? [text.slice(0, at), type]
    : refuse(`COLUMN=TYPE, with one of ${GIVEN_TYPES.join(", ")}`);
}

function renamed(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const [from, to] = splitRename(text) ?? refuse("OLD=NEW");
  if ((earlier.get(from) ?? to) !== to) refuse("each label one new name");
  return new Map(earlier).set(from, to);
}

function probability(text: string): number {
  return text.trim() !== "" && probabilityRule.accepts(Number(text))
    ? Number(text)
    : refuse("a probability from 0 to 1");
}

/** A label may hold commas and signs, so only a sign, a number and a comma together end one. */
function byLabel(text: string, expected: string): [label: string, probability: number][] {
  const entries = [...text.matchAll(/(.+?)=\s*([-+\d.e]+%?)\s*(?:,|$)/gisy)];
  if (entries.length === 0 || entries.map(([entry]) => entry).join("") !== text) refuse(expected);
  return entries.map(([, label, value]) => [label, probability(value)]);
}

function priors(text: string): "uniform" | Map<string, number> {
  if (text === "uniform") return text;
  const entries = byLabel(text, "uniform, or each class's prior, such as A=0.3,B=0.7");
  const given = new Map(entries);
  if (given.size < entries.length) refuse("each class one prior");
  const values = [...given.values()];
  return probabilities.accepts(values) ? given : refuse(`priors that sum to 1, not ${Number(sum(values).toFixed(6))}`);
}

/** The label is all that comes before the last sign, as in `<=1,000=0.4`, unless it holds a class's probability too. */
function threshold(text: string, earlier: unknown): Map<string, number> {
  const [, label, value] = /^(.+)=\s*([-+\d.e]+%?)\s*,?$/is.exec(text) ?? refuse("LABEL=P, such as spam=0.9");
  if (earlier instanceof Map || /[^<>]=\s*0?\.\d+\s*,/.test(label)) refuse("only one class a threshold");
  return new Map([[label, probability(value)]]);
}

function ngrams(text: string): string {
  return textRules.ngrams.accepts(text) ? text : refuse("a length from 1 to 16, such as 2, or a range, such as 1-2");
}

function analyzer(text: string): string {
  return textRules.analyzer.accepts(text) ? text : refuse("word, char or char_wb");
}

function maxFeatures(text: string): number | null {
  return text === "all" ? null : whole(1)(text);
}

function oneFile(text: string, earlier: unknown): string[] {
  return earlier ? refuse("one file. Only tune compares several") : [text];
}

function separator(text: string): string {
  return (
    new Map([
      ["tab", "\t"],
      ["\\t", "\t"],
      ["space", " "],
    ]).get(text) ?? text
  );
}

function flag<T>(flags: string, description: string, parse?: (text: string) => T): Option {
  const option = new Option(flags, description);
  return parse ? option.argParser((text) => parse(text)) : option;
}

/** May be given several times. */
function repeatable<T>(flags: string, description: string, parse: (text: string) => T[]): Option {
  return new Option(flags, description).argParser((text, earlier: T[] = []) => [...earlier, ...parse(text)]);
}

/** With `lists`, it takes the values to try. */
function setting<T>(
  lists: boolean,
  name: string,
  value: string,
  description: string,
  parse: (text: string) => T,
): Option {
  return lists
    ? repeatable(`--${name} <a,b>`, description, (text) => text.split(",").map((each) => parse(each.trim())))
    : flag(`--${name} <${value}>`, description, parse);
}

function group(heading: string, ...options: Option[]): Option[] {
  return options.map((option) => option.helpGroup(heading));
}

const COLUMNS = "Columns, by name or by number from 1:";
const DATABASE = "In a database:";
const OUTPUT = "Output:";
const SPEED = "Speed and memory:";

export const flags = {
  target: (description = "the labels (default: the last column, or the model's)") =>
    group(
      COLUMNS,
      flag("--target <column>", description),
      new Option("--label <old=new>", "rename a label as it is read; may be repeated").argParser(renamed),
    ),
  ignore: () =>
    group(
      COLUMNS,
      repeatable("--ignore <a,b>", "leave these out", (text) => [text]),
    ),
  weight: () => group(COLUMNS, flag("--weight <column>", "how many times each row counts")),
  types: () =>
    group(
      COLUMNS,
      repeatable("--type <column=type>", GIVEN_TYPES.join(", "), (text) => [typed(text)]),
    ),

  model(lists: boolean): Option[] {
    const numeric = (name: string, description: string): Option => setting(lists, name, "n", description, number);
    return group(
      lists ? "Model (a setting that is given replaces the values to try):" : "Model:",
      flag("--model <name>", "auto, the default, and blend, the most accurate, take any table").choices(MODELS),
      flag("--calibrate", "make the probabilities as sure as they deserve to be"),
      flag("--numeric <likelihood>", "for columns of numbers under auto").choices(["gaussian", "binned"]),
      numeric("var-smoothing", "the share of a variance added to each class's"),
      numeric("alpha", "what is added to every count (default: 1)"),
      numeric("bins", "the most bins in a binned column (default: 10)"),
      numeric("width", "what --model pattern rounds to (default: 1)"),
    );
  },

  text: (lists: boolean) =>
    group(
      lists ? "Text, for every text column (each takes the values to try):" : "Text, for every text column:",
      setting(lists, "ngrams", "n|n-m", "a term's length: 1-2 is words and pairs, 2 only pairs (default: 1)", ngrams),
      setting(lists, "analyzer", "unit", "what terms are made of: word (the default), char or char_wb", analyzer),
      setting(lists, "min-count", "n", "leave out terms that occur fewer times (default: 1)", whole(1)),
      lists
        ? setting(lists, "max-features", "n", "keep this many of the commonest terms, or all", maxFeatures)
        : flag("--max-features <n>", "keep this many of the commonest terms", whole(1)),
      lists
        ? repeatable(
            "--stop-words <a,b>",
            `files of words to leave out, one a line, or ${NO_STOP_WORDS}`,
            stopWordFiles,
          )
        : new Option("--stop-words <file>", "words to leave out, one a line").argParser(oneFile),
    ),

  decisions: (saved: boolean) =>
    group(
      saved ? "Decisions (in place of the model's own):" : "Decisions:",
      flag("--priors <a=p,b=q>", "each class's prior, or uniform", priors),
      new Option("--threshold <label=p>", "predict this class once its probability reaches p").argParser(threshold),
      ...(saved ? [flag("--no-threshold", "predict the likeliest class")] : []),
      flag("--min-confidence <p>", "predict nothing below this probability", probability),
      ...(saved ? [flag("--no-min-confidence", "answer every row")] : []),
    ),

  folds: () =>
    group(
      "Folds:",
      flag("--folds <n|loo>", "how many, or leave-one-out (default: 10)", (text) =>
        text === "loo" ? text : whole(2)(text),
      ),
      flag("--test-size <size>", "one split instead: a share, or a number of rows", number),
      flag("--repeats <n>", "shuffle and fold this many times", whole(1)),
      flag("--seed <n>", "scikit-learn's random_state (default: 0)", whole(0)),
      flag("--no-shuffle", "keep the rows in order"),
      flag("--no-stratify", "let class proportions vary between folds"),
      flag("--group <column>", "keep rows with the same value in one fold"),
      flag("--time-series", "train each fold only on the rows before it"),
    ),

  tuning: () =>
    group(
      "Ranking:",
      flag("--scoring <metric>", "what to rank by").choices(SCORINGS),
      flag("--nested", "also give an unbiased estimate of the score"),
      flag("--no-blend", "do not score the blend beside the winner"),
    ),

  reading: () =>
    group(
      "Reading (decided from the file unless given):",
      flag("--sheet <name|n>", "a workbook's sheet, by name or by number from 1"),
      flag("--first-index <0|1>", "what a LIBSVM file's indices count from", whole(0, 1)),
      flag("--encoding <name>", "such as windows-1252 or shift_jis (default: utf-8)"),
      flag("--separator <mark>", "one character, tab, or space for runs of blanks", separator),
      flag("--header", "the first row names the columns"),
      flag("--no-header", "the first row is data"),
      flag("--quotes", "double quotes enclose cells"),
      flag("--no-quotes", "double quotes are only text"),
      flag("--escape <mark>", "what comes before a quote inside a quoted cell (default: another quote)"),
      flag("--skip-lines <n>", "lines above the table", whole(0)),
      flag("--decimal <mark>", "the decimal mark").choices([".", ","]),
      flag("--thousands <mark>", "the mark between groups of three digits"),
      repeatable("--na <a,b>", "marks for a gap (default: NA,N/A,NaN,null,?)", (text) => text.split(",")),
    ),

  // With a parser here, Commander would quote a malformed URL, password and all.
  database: () =>
    group(
      DATABASE,
      flag("--database <url>", "<data> is a table or a query in duckdb:, duckdb:FILE, postgres://... or spark://..."),
    ),
  into: () => group(DATABASE, flag("--into <table>", "write the rows and their predictions to this new table")),

  columnsOut: () =>
    group(
      OUTPUT,
      flag("--proba", "add each class's probability"),
      flag("--top <k>", "add the k likeliest classes, with their probabilities", whole(1)),
      flag("--explain", "add the features that most favour the prediction"),
      repeatable("--keep <a,b>", "copy these columns, such as an id", (text) => [text]),
      flag("--submission <id>", "write only this column, and the prediction under the target's name"),
    ),
  output: (what: string, required: boolean) =>
    group(OUTPUT, flag("-o, --output <file>", what).makeOptionMandatory(required)),
  exporting: () =>
    group(
      OUTPUT,
      flag("--to <format>", "ONNX, or a dialect of SQL")
        .choices(["onnx", "duckdb", "postgres", "spark"])
        .makeOptionMandatory(),
      flag("--from <table>", "the table or query that the SQL scores (default: data)"),
      flag("--precision <type>", "of ONNX's numeric inputs (default: float32)").choices(["float32", "float64"]),
    ),
  json: () => group(OUTPUT, flag("--json", "print JSON")),
  predictions: () =>
    group(
      OUTPUT,
      flag("--predictions <file>", "write each row's prediction as CSV"),
      flag("--proba", "add each class's probability to that file"),
    ),
  report: () => group(OUTPUT, flag("--report <file>", "write an HTML report")),

  memory: () => group(SPEED, flag("--max-memory <size>", "past this, read the file again (default: 1GB)", size)),
  speed: () =>
    group(
      SPEED,
      flag("--jobs <n>", "threads that parse the file", whole(1, 64)),
      flag("--backend <name>", "where the hot loops run").choices(["auto", "wasm", "reference"]),
    ),
} satisfies Record<string, (...args: never[]) => Option[]>;
