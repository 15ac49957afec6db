import type { Table } from "../data/table.js";
import { concatenate } from "../io/columns/build.js";
import { advice, type Message, option, worded } from "../messages.js";
import { CALIBRATES } from "../models/calibration/provided.js";
import { COLUMN_TYPES } from "../models/columns/column-types.js";
import type { Columns } from "../models/columns/columns.js";
import { withPartsOnly } from "../models/columns/dates.js";
import type { AnyModel } from "../models/estimator.js";
import { TextNB } from "../models/estimators/text-nb.js";
import type { Grid, Settings } from "../models/spec.js";
import type { Model } from "../models/types.js";
import { readOptions } from "../options.js";
import { validate } from "../validation/cross-validate.js";
import { Counter, runOn } from "../validation/passes.js";
import { planFor } from "../validation/plan.js";
import { observerFor, outgrowsSample, PredictionStore } from "../validation/predictions.js";
import { Recorder } from "../validation/recorder.js";
import { type Family, search } from "../validation/tune.js";
import { Input } from "./dataset/input.js";
import { validationResult } from "./dataset/result.js";
import { type Scan, scanOf } from "./dataset/scan.js";
import { deciding } from "./decisions.js";
import { tooManyRefits } from "./fallback.js";
import { splitterFor } from "./folds.js";
import { MistakeFinder } from "./mistakes.js";
import { chooseModel, openToLearn } from "./model.js";
import type { Source } from "./options/columns.js";
import { type ModelName, SETTINGS } from "./options/models.js";
import { TUNE_OPTIONS, type TuneOptions } from "./options/workflows.js";
import { profileOf } from "./profile/features.js";
import type { Profile } from "./profile/profile.js";
import { Profiler } from "./profile/profiler.js";
import type { TuneResult } from "./results.js";
import { tallierFor } from "./tally.js";
import { asTextOptions, textGrids, textSettings } from "./text.js";

/** Ranks models and settings on a source, and fits the winner. It reads once, and holds the rows in memory. */
export async function tune(source: Source, given: TuneOptions = {}): Promise<TuneResult> {
  const options = readOptions("tune", given, TUNE_OPTIONS, {});
  // Options that clash are refused before the source is opened.
  splitterFor(options);
  const input = new Input(source, given);
  const { model: asked = "auto" } = options;
  const named = { ...options, model: asked === "auto" ? "naive" : asked };
  const { dataset, model: chosen } = await openToLearn(input, named);
  const scan = await scanOf(dataset, chosen.spec, { maxBytes: Infinity, shareRead: () => 1 });
  const X = concatenate(scan.batches ?? [], { source: dataset.file.source });
  // A lone text column has three models to compare.
  const lone = scan.columns.types?.join() === "text" && options.model !== "blend";
  const model = deciding(lone ? loneTextModel(options) : chosen, options, scan.target.classes);

  const y = scan.target.asLabels;
  const folds = { cv: splitterFor(options, scan.times), groups: scan.groups?.asLabels, sampleWeight: scan.weights };
  // Made now, so that what is too large to score is refused before the search.
  const plan = planFor(scan.target, folds, model.spec.decision);
  const store = new PredictionStore(plan, "sample");
  const finder = new MistakeFinder(scan.target.classes.length);
  // While the store has every prediction, tallying them is left to whoever makes a report.
  const tallier = outgrowsSample(plan) ? tallierFor(plan, model.spec.decision) : undefined;
  const recorder = new Recorder(plan, "ranking", [store, observerFor(plan, tallier ? [finder, tallier] : [finder])]);
  const { grid, unused } = gridFor(model, X, scan.columns, named);
  const families: Family[] = [{ model, grid }];
  const rival =
    asked === "auto" && options.blend !== false
      ? chooseModel(dataset, options, tooManyRefits(dataset.rows, options))
      : undefined;
  if (rival && !rival.fallback) {
    // The blend comes first, so that it wins a tie.
    const blend = deciding(rival.model, options, scan.target.classes);
    families.unshift({ model: blend, grid: textGrids(options), params: { model: "blend" } });
  }
  const { scoring = "accuracy", nested } = options;
  const { bestModel, ...tuning } = search(families, X, y, { ...folds, scoring, nested });
  bestModel.source = dataset.trainingSource();

  const { spec } = bestModel;
  const scores = runOn(X, validate(spec, plan, new Counter(spec, plan, X), recorder));
  const outOfFold = store.outOfFold();
  scores.warnings.push(...input.word(unused));
  finder.quote(X, 0);
  const [mistakes, tally] = [finder.result(scores.classes, bestModel), tallier?.result(scores.classes)];
  const profile = options.report === false ? undefined : profileFor(bestModel, X, scan);
  const validation = validationResult(scores, dataset, options, {
    outOfFold,
    mistakes,
    tally,
    profile,
    model: bestModel,
  });
  const bestOptions = optionsOf(bestModel, tuning.bestParams, named);
  const result = { bestModel: bestModel as Model, ...tuning, bestOptions, validation, warnings: validation.warnings };
  if (!rival) return result;
  if (rival.fallback) return { ...result, blend: { score: null, reason: worded(rival.fallback, options.wording) } };
  const [{ score }] = tuning.results.filter(({ params }) => params.model === "blend");
  return { ...result, blend: { score } };
}

function profileFor({ fitted }: AnyModel, X: Table, { target, weights }: Scan): Profile {
  const profiler = new Profiler();
  profiler.add(withPartsOnly(X, fitted.columns), target, weights);
  return profileOf("training", profiler, fitted);
}

function loneTextModel(options: TuneOptions): AnyModel {
  const model = new TextNB(textSettings(options));
  return options.calibrate ? model.calibrating(CALIBRATES) : model;
}

/** The options that make a candidate: what the search chose for it, and what was given that it has a use for. */
function optionsOf(
  { spec: { settings } }: AnyModel,
  params: Settings,
  options: TuneOptions,
): TuneResult["bestOptions"] {
  const chosen = (["numeric", ...SETTINGS] as const).filter(
    (setting) => setting in settings && (setting in params || options[setting] !== undefined),
  );
  return {
    model: (params.model as ModelName | undefined) ?? options.model,
    ...(options.calibrate && { calibrate: true }),
    ...Object.fromEntries(chosen.map((setting) => [setting, settings[setting]])),
    ...asTextOptions({ ...textSettings(options), ...params }),
  };
}

/** The model's own grids, with the values that the options give in place of theirs, and warnings of any left over. */
function gridFor(
  model: AnyModel,
  X: Table,
  columns: Columns,
  options: TuneOptions,
): { grid: Grid<Settings>[]; unused: Message[] } {
  const { model: name, numeric: wanted } = options;
  const given = new Map<string, readonly unknown[]>();
  for (const setting of SETTINGS) if (options[setting] !== undefined) given.set(setting, [options[setting]].flat());
  // A lone value is already the model's own.
  const lists = [...given].filter(([, values]) => values.length > 1);
  if (name !== "naive") given.set("model", [name]);

  const used = new Set<string>();
  const grid = model.spec
    .grid(columns)
    .filter(({ numeric }) => !wanted || (numeric?.includes(wanted) ?? true))
    .map((own) => {
      const inUse = settingsInUse(own.numeric ? model.with({ numeric: own.numeric[0] }) : model, X);
      for (const setting of inUse) used.add(setting);
      const replaced = Object.entries(own).map(([setting, values]) => [setting, given.get(setting) ?? values]);
      return Object.fromEntries([...replaced, ...lists.filter(([setting]) => inUse.includes(setting))]);
    });
  const unused = lists
    .filter(([setting]) => !used.has(setting))
    .map(([setting]) => advice`${option(setting)} changes nothing, because no column's likelihood has that setting.`);
  return { grid: textGrids(options).flatMap((text) => grid.map((own) => ({ ...text, ...own }))), unused };
}

/** The settings that can change what a model predicts for these columns. */
function settingsInUse({ spec }: AnyModel, X: Table): string[] {
  const { types } = spec.read(X, undefined, "fit").columns;
  return types ? types.flatMap((type) => (type ? COLUMN_TYPES[type].options : [])) : Object.keys(spec.settings);
}
