import { brandOf } from "../../copies.js";
import type { Label, Labels } from "../../data/labels.js";
import type { TableData } from "../../data/records.js";
import type { NumericData } from "../../data/table.js";
import type { WordOptions } from "../../data/text/options.js";
import { readOptions } from "../../options.js";
import { BlendColumns } from "../blend/columns.js";
import { blendTerms } from "../blend/members.js";
import { blendColumns, blendReader } from "../blend/reader.js";
import { CALIBRATES } from "../calibration/provided.js";
import { columnsRule, restoreColumns, withColumns } from "../columns/column-options.js";
import type { ColumnType } from "../columns/column-types.js";
import { expandRow } from "../columns/dates.js";
import type { NumericInput } from "../columns/numeric.js";
import { recordReader } from "../columns/readings.js";
import { settleWords, WORD_LIMITS, wordRules } from "../columns/word-settings.js";
import { Estimator, type FitOptions, type LoadOptions } from "../estimator.js";
import { type Priors, probabilities } from "../priors.js";
import type { Settings } from "../spec.js";
import type { TextData } from "./text-nb.js";

/** The blend always counts the documents that have each word, and each pair of neighbouring words. */
type BlendTextOptions = Pick<WordOptions, "tokenizer" | "stopWords" | "minCount" | "maxFeatures">;

/** The options of text are for every text column that has none of its own. */
export interface BlendOptions extends Omit<BlendTextOptions, "tokenizer">, Pick<WordOptions, "legacyWords"> {
  /** Types for particular columns, by name. Every type of numbers is the same to the blend. */
  readonly columns?: Readonly<
    Record<
      string,
      ColumnType | "date" | "ignore" | ({ readonly type: ColumnType | "date" | "ignore" } & BlendTextOptions)
    >
  >;
  readonly priors?: Priors;
}

type BlendData = TableData | NumericData | TextData;

/**
 * For tables, matrices and texts whose columns go together. It weighs naive Bayes against terms that see pairs of columns, so
 * it is more accurate, and its probabilities can be acted on. There is nothing to tune.
 */
export class BlendNB<L extends Label = Label> extends Estimator<
  BlendData,
  NumericInput | string | null,
  BlendOptions,
  L
> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("BlendNB");
  declare fit: <T extends Label>(X: BlendData, y: Labels<T>, options?: FitOptions) => BlendNB<T>;

  constructor(options: BlendOptions = {}) {
    const { tokenizer, stopWords, legacyWords, minCount, maxFeatures } = wordRules();
    const textRules = { stopWords, minCount, maxFeatures };
    const rules = { columns: columnsRule, priors: probabilities, legacyWords, ...textRules };
    const shared = settleWords(readOptions("BlendNB", options, rules, { columns: {} }));
    const { chosen, ...described } = withColumns(shared, { tokenizer, ...textRules });
    super({
      ...blendReader(chosen),
      expandRow,
      recordReader,
      name: "BlendNB",
      ...described,
      deriveOnly: ["priors", ...WORD_LIMITS],
      priors: shared.priors ?? undefined,
      calibrates: CALIBRATES,
      terms: (columns) =>
        blendTerms(blendColumns(columns), columns.ring ?? false, (name) => ({ ...shared, ...chosen.get(name) })),
      columnSet: (columns) => new BlendColumns(columns),
      grid: () => [{}],
    });
  }

  /** What each member's log-likelihood is multiplied by, in a row with no gap. A member that was left out has 0. */
  get weights(): { name: string; weight: number }[] {
    const { terms, weighing } = this.fitted.classifier;
    const weightOf = (m: number): number =>
      weighing?.weights.find((weight, t) => terms.memberOf[t] === m && weight !== 0) ?? 0;
    return terms.members.map(({ name }, m) => ({ name, weight: weightOf(m) }));
  }

  /** @internal */
  override restore(saved: Settings, options: LoadOptions): Settings {
    return restoreColumns(saved, options);
  }
}
