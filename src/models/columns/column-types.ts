// The likelihoods that a column of a table may have. Settings, the model file, flags and tuning all read this table.

import type { WordOptions } from "../../data/text/options.js";
import { binnedTerm } from "../../terms/bins/term.js";
import { categoriesTerm } from "../../terms/categories/term.js";
import { poissonTerm } from "../../terms/counts/term.js";
import { gaussianTerm } from "../../terms/gaussian/term.js";
import type { Term } from "../../terms/term.js";
import { type TextModel, textModelTerm } from "../../terms/text/models.js";

export const COLUMN_TYPES = {
  gaussian: columnType("number", ["varSmoothing"], (group) =>
    gaussianTerm(group, { varSmoothing: group.each("varSmoothing"), relativeTo: "own" }),
  ),
  binned: columnType("number", ["bins", "alpha"], (group) =>
    binnedTerm(group, group.each("bins"), group.each("alpha")),
  ),
  poisson: columnType("number", ["alpha"], (group) => poissonTerm(group, group.each("alpha"))),
  categorical: columnType("categorical", ["alpha"], (group) => categoriesTerm(group, group.each("alpha"))),
  text: columnType(
    "text",
    ["alpha", "analyzer", "ngramRange", "tokenizer", "stopWords", "binary", "minCount", "maxFeatures"],
    ({ names: [name], settings: [own] }) => textModelTerm(own.text ?? "multinomial", { ...own, name }),
  ),
};

export type ColumnType = keyof typeof COLUMN_TYPES;

/** One column's likelihood, with settings that replace the model's for it. */
export type ColumnOptions =
  | { [Type in ColumnType]: { readonly type: Type } & Partial<Pick<ColumnSettings, OptionOf<Type>>> }[ColumnType]
  | { readonly type: "date" | "ignore" };

type OptionOf<Type extends ColumnType> = (typeof COLUMN_TYPES)[Type]["options"][number];

/** The model's settings that its columns inherit. */
export type SharedSettings = Readonly<Record<"varSmoothing" | "alpha" | "bins", number>>;

export type ColumnSettings = SharedSettings & WordOptions & { readonly text?: TextModel };

export interface ColumnTypeSpec<Option extends keyof ColumnSettings = keyof ColumnSettings> {
  /** What its cells are. */
  readonly holds: "number" | "categorical" | "text";
  /** The settings that one such column may have for itself. */
  readonly options: readonly Option[];
  /** @internal */
  term(group: ColumnGroup): Term<never>;
}

/**
 * The columns of one term.
 * @internal
 */
export interface ColumnGroup {
  readonly count: number;
  readonly names: readonly string[];
  readonly settings: readonly ColumnSettings[];
  /** One setting, for each column. */
  each(setting: keyof SharedSettings): number[];
}

/* @__NO_SIDE_EFFECTS__ */
function columnType<Option extends keyof ColumnSettings>(
  holds: ColumnTypeSpec["holds"],
  options: Option[],
  term: ColumnTypeSpec["term"],
): ColumnTypeSpec<Option> {
  return { holds, options, term };
}
