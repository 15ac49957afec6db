import { brandOf } from "../../copies.js";
import type { Label, Labels } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import type { WordOptions } from "../../data/text/options.js";
import { counted, fail, show } from "../../errors.js";
import { firstDifference, isRecord, nonNegative, oneOf, readOptions } from "../../options.js";
import { bayesTerm } from "../../terms/text/bayes.js";
import { checkedDocument, documentOf } from "../../terms/text/encoder.js";
import { TEXT_MODELS, type TextModel, textModelTerm } from "../../terms/text/models.js";
import type { Columns, Reading } from "../columns/columns.js";
import { restoreTokenizer, saveTokenizer, settleWords, WORD_LIMITS, wordRules } from "../columns/word-settings.js";
import { Estimator, type FitOptions, type LoadOptions } from "../estimator.js";
import { type Priors, probabilities } from "../priors.js";
import { ALPHAS, type Settings } from "../spec.js";
import { Terms } from "../terms.js";

export interface TextOptions extends WordOptions {
  /** Default `"multinomial"`. `"bayes"` is what `fromBayes` gives: the words and scores of that package. */
  readonly model?: TextModel | "bayes";
  /** What is added to every count. Default 1. */
  readonly alpha?: number;
  readonly priors?: Priors;
}

/** Documents, with `null` for the missing ones, or a `Table` of one column. */
export type TextData = readonly (string | null)[] | Table;

/** Naive Bayes for text in any script. */
export class TextNB<L extends Label = Label> extends Estimator<TextData, string | null, TextOptions, L> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("TextNB");
  declare fit: <T extends Label>(X: TextData, y: Labels<T>, options?: FitOptions) => TextNB<T>;

  constructor(options: TextOptions = {}) {
    const rules = { model: oneOf(...TEXT_MODELS, "bayes"), alpha: nonNegative, priors: probabilities, ...wordRules() };
    const defaults = { model: "multinomial", alpha: 1, analyzer: "word", ngramRange: [1, 1] } as const;
    const settings = settleWords(readOptions("TextNB", options, rules, defaults));
    const { model } = settings;
    if (model === "bayes") checkBayesOptions(settings, defaults);
    super({
      name: "TextNB",
      settings,
      saved: saveTokenizer(settings),
      deriveOnly: ["alpha", "priors", ...WORD_LIMITS],
      priors: settings.priors ?? undefined,
      read: readDocuments,
      holds: () => "text",
      terms: (columns) => Terms.of(model === "bayes" ? bayesTerm(settings) : textModelTerm(model, settings), columns),
      grid: () => [{ model: TEXT_MODELS, alpha: ALPHAS }],
    });
  }

  /** @internal */
  override restore(saved: Settings, options: LoadOptions): Settings {
    return restoreTokenizer(saved, options);
  }
}

/** The package has no way to choose words but a tokenizer. */
function checkBayesOptions(settings: Settings, defaults: Settings): void {
  const name = firstDifference(settings, defaults, ["model", "alpha", "priors", "tokenizer"]);
  if (name) fail("INVALID_OPTION", `The model "bayes" does not take ${name}. Fit another model with it.`);
}

/** A test for the class would bring it into every bundle. */
function isTable(X: unknown): X is Table {
  return isRecord(X) && typeof X.matrix === "function";
}

function readDocuments(X: unknown, known: Columns | undefined): Reading {
  if (Array.isArray(X))
    return { columns: known ?? { count: 1 }, data: Array.from(X, checkedDocument), rows: X.length, X };
  if (!isTable(X)) fail("INVALID_DATA", `X must be an array of strings, but is ${show(X)}.`);
  const names = known?.names ?? X.names;
  if (names.length !== 1) {
    fail("INVALID_DATA", `TextNB takes one column, but X has ${counted(names.length, "column")}. Use NaiveBayes.`);
  }
  return { columns: known ?? { count: 1, names }, data: X.column(names[0]).map(documentOf), rows: X.rows, X };
}
