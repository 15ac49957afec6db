// The options that choose a model, its settings and how it decides. The models check the settings' ranges.

import type { TokenOptions } from "../../data/text/tokenizer.js";
import { wordRules } from "../../models/columns/word-settings.js";
import { type ByLabel, decisionRules, entriesOf } from "../../models/decision.js";
import { probabilities } from "../../models/priors.js";
import {
  choice,
  type Entry,
  entry,
  namesIn,
  type OptionsOf,
  type OptionTable,
  section,
  toggle,
  whole,
} from "../../option-table.js";
import { isList, isRecord, type Rule } from "../../options.js";

const MODELS = [
  "auto",
  "blend",
  "naive",
  "gaussian",
  "categorical",
  "multinomial",
  "complement",
  "bernoulli",
  "pattern",
] as const;

export type ModelName = (typeof MODELS)[number];
/** What `auto` comes to, once the job is known. */
export type NamedModel = Exclude<ModelName, "auto">;

/** What can be compared: each model, and naive Bayes with binned numbers. */
export const CONTENDERS = [...MODELS, "binned"] as const;

export type Contender = (typeof CONTENDERS)[number];

export function modelOptionsFor(name: Contender): Pick<ModelOptions, "model" | "numeric"> {
  return name === "binned" ? { model: "naive", numeric: name } : { model: name };
}

export const anyNumber: Rule = { expected: "a number", accepts: (value) => typeof value === "number" };

function setting(help: string): Entry<number> {
  return entry(anyNumber, { argument: "n", syntax: "number", help });
}

/** Each sets the model's numeric option of the same name. One that the model does not have is an error. */
const SETTING_OPTIONS = {
  varSmoothing: setting("the share of a variance added to each class's"),
  alpha: setting("what is added to every count (default: 1)"),
  bins: setting("the most bins in a binned column (default: 10)"),
  width: setting("what --model pattern rounds to (default: 1)"),
};

export const SETTINGS = namesIn(SETTING_OPTIONS);

const KIND_OPTIONS = {
  /** Default `"auto"`: the blend, or `"naive"` where another option or the job needs naive Bayes. */
  model: choice(MODELS, {
    argument: "name",
    help: "auto, the default, is blend where that suits, and otherwise naive",
    label: "Model",
  }),
  /** Fits the model's confidence to rows that it has not learned. */
  calibrate: toggle({ help: "make naive Bayes's probabilities as sure as they deserve to be" }),
  numeric: choice(["gaussian", "binned"], {
    argument: "likelihood",
    help: "naive Bayes's likelihood for columns of numbers",
  }),
};

export const MODEL_OPTIONS = section("model", { ...KIND_OPTIONS, ...SETTING_OPTIONS });

/** The least and the most that a value of `ngrams` allows. Both are NaN if it is malformed. */
export function ngramRange(ngrams: number | string): number[] {
  const [, least, most = least] = /^(\d+)(?:-(\d+))?$/.exec(String(ngrams)) ?? [];
  return [Number(least), Number(most)];
}

const words = wordRules();

const ngrams: Rule = {
  expected: 'a length from 1 to 16, such as 2, or a range of them, such as "1-2"',
  accepts: (value) =>
    (typeof value === "number" || typeof value === "string") && words.ngramRange.accepts(ngramRange(value)),
};

/** For every text column. With no such column, or with a model that cannot follow them, they are errors. */
export const TEXT_OPTIONS = section("text", {
  /** How many words or characters a term has: exactly `2`, or a range such as `"1-2"`. Default 1. */
  ngrams: entry<number | `${number}` | `${number}-${number}`>(ngrams, {
    argument: "n|n-m",
    help: "a term's length: 1-2 is words and pairs, 2 only pairs (default: 1)",
  }),
  analyzer: entry<TokenOptions["analyzer"]>(words.analyzer, {
    argument: "unit",
    help: "what terms are made of: word (the default), char or char_wb",
  }),
  /** Leaves out the terms that the training rows have fewer times than this. */
  minCount: whole(words.minCount, "leave out terms that occur fewer times (default: 1)"),
  /** Keeps only this many of each column's commonest terms. `null` keeps them all. */
  maxFeatures: whole<number | null>(words.maxFeatures, "keep this many of the commonest terms, or all", {
    syntax: "limit",
  }),
  /** Words to leave out. The model keeps the list. */
  stopWords: entry<readonly string[]>(words.stopWords, {
    argument: "file",
    syntax: "file",
    help: "words to leave out, from a file with one a line, or none",
  }),
});

type ToTry<Table extends OptionTable> = {
  [Name in keyof Table]: Entry<Table[Name]["value"] | readonly Exclude<Table[Name]["value"], undefined>[]>;
};

/** The same options, each of which now takes one value or a list of values to try. */
function toTry<Table extends OptionTable>(table: Table): ToTry<Table> {
  const listed = (each: Entry): Entry => ({
    ...each,
    each,
    argument: "a,b",
    expected: `${each.expected}, or an array of those to try`,
    accepts: (value) =>
      each.accepts(value) || (isList(value) && value.length > 0 && Array.from(value).every(each.accepts)),
  });
  return Object.fromEntries(Object.entries(table).map(([name, each]) => [name, listed(each)])) as ToTry<Table>;
}

export const CANDIDATE_OPTIONS = {
  ...section("modelsToTry", { ...KIND_OPTIONS, ...toTry(SETTING_OPTIONS) }),
  ...section("textsToTry", toTry(TEXT_OPTIONS)),
};

const priors: Rule = {
  expected: '"uniform", or probabilities by label that sum to 1, such as { a: 0.3, b: 0.7 }',
  accepts: (value) =>
    value === "uniform" || (isRecord(value) && probabilities.accepts(entriesOf(value).map(([, prior]) => prior))),
};

/** A model that is fitted under these keeps them. */
export const DECIDING_OPTIONS = section("decisions", {
  /** Equal priors, or every class's by its label. */
  priors: entry<"uniform" | ByLabel>(priors, {
    argument: "a=p,b=q",
    syntax: "priors",
    help: "each class's prior, or uniform",
  }),
  /** One class, such as `{ spam: 0.9 }`, to predict once its probability reaches that. `false` drops a model's own. */
  threshold: entry<ByLabel | false>(decisionRules.threshold, {
    argument: "label=p",
    syntax: "threshold",
    help: "predict this class once its probability reaches p",
  }),
  /** A row gets no answer if the class that it would get is less likely than this. `false` drops a model's own. */
  minConfidence: entry<number | false>(decisionRules.minConfidence, {
    argument: "p",
    syntax: "number",
    help: "predict nothing below this probability",
  }),
});

/** The same options for a fitted model, where each takes the place of what the model has. */
export const OVERRIDING_OPTIONS: typeof DECIDING_OPTIONS = section("overrides", {
  ...DECIDING_OPTIONS,
  threshold: { ...DECIDING_OPTIONS.threshold, helpOff: "predict the likeliest class" },
  minConfidence: { ...DECIDING_OPTIONS.minConfidence, helpOff: "answer every row" },
});

export type ModelOptions = OptionsOf<typeof MODEL_OPTIONS>;
export type TextColumnOptions = OptionsOf<typeof TEXT_OPTIONS>;
export type CandidateOptions = OptionsOf<typeof CANDIDATE_OPTIONS>;
export type DecidingOptions = OptionsOf<typeof DECIDING_OPTIONS>;
