import { counted, show } from "../../errors.js";
import type { Validation } from "../../validation/result.js";
import { confusionsOf } from "../confusions.js";
import { countingOf, countName, countNote, foldsCompare, supportOnce } from "../counting.js";
import { plain } from "../escape.js";
import {
  brief,
  classRows,
  describeBlend,
  describeInterval,
  describeOptions,
  type Fact,
  fixed,
  METRIC_NAMES,
  type TuningSummary,
} from "../format.js";
import { curveLines, importanceLines } from "./analysis.js";
import { factLines, fits, fitted, page, type Styles, tableLines, wrap } from "./layout.js";

const MOST_FOLDS = 20;
const MOST_CLASSES = 40;
const MOST_CANDIDATES = 15;

export function validationText(result: Validation, facts: readonly Fact[], styles: Styles): string {
  return page(
    factLines(facts, styles),
    headline(result, styles),
    foldLines(result, styles),
    classLines(result, styles),
    confusionLines(result, styles),
    importanceLines(result, styles),
    curveLines(result, styles),
  );
}

function headline(result: Validation, styles: Styles): string[] {
  const { accuracy, baseline, folds, answered } = result;
  const spread = foldsCompare(folds) ? ` ± ${fixed(accuracy.std)} (mean and standard deviation over the folds)` : "";
  const { accuracy: name, ...others } = METRIC_NAMES;
  const rest = Object.entries(others).map(([key, name]): Fact => [name, fixed(result[key as keyof typeof others])]);
  if (answered)
    rest.unshift(["Answered", `${fixed(answered.share)} of the rows, with accuracy ${fixed(answered.accuracy)}`]);
  const [first, ...lines] = factLines(
    [
      [name, fixed(accuracy.mean) + spread],
      ...(accuracy.interval ? [["95% interval", describeInterval(accuracy.interval)] as const] : []),
      ["Baseline", `${fixed(baseline.accuracy)} (always ${show(baseline.label)})`],
      ...rest,
    ],
    styles,
  );
  return [first.replace(fixed(accuracy.mean), styles.bold), ...lines];
}

function foldLines({ folds }: Validation, styles: Styles): string[] {
  if (folds.length <= MOST_FOLDS) {
    const rows = folds.map((fold, f) => [
      String(f + 1),
      brief(fold.trainSize),
      brief(fold.testSize),
      fixed(fold.accuracy),
    ]);
    return tableLines([["Fold", "Train", "Test", "Accuracy"], ...rows], "rrrr", styles);
  }
  const span = (field: keyof (typeof folds)[number], write: (value: number) => string): string => {
    const least = folds.reduce((a, fold) => Math.min(a, fold[field] ?? a), Infinity);
    const most = folds.reduce((a, fold) => Math.max(a, fold[field] ?? a), -Infinity);
    return least === most ? write(least) : `${write(least)} to ${write(most)}`;
  };
  const summary = [String(folds.length), span("trainSize", brief), span("testSize", brief), span("accuracy", fixed)];
  return tableLines([["Folds", "Train", "Test", "Accuracy"], summary], "rrrr", styles);
}

function classLines({ perClass, settings }: Validation, styles: Styles): string[] {
  const many = perClass.length > MOST_CLASSES;
  const shown = many ? perClass.toSorted((a, b) => b.support - a.support).slice(0, MOST_CLASSES) : perClass;
  const counting = countingOf(settings);
  const rows = classRows(shown, {
    [counting.weighted ? "Weight" : "Rows"]: ({ support }) => supportOnce(support, counting),
  });
  const lines = tableLines(rows, "lrrrrrr", styles);
  return many
    ? [...lines, `and ${counted(perClass.length - MOST_CLASSES, "smaller class", "smaller classes")}`]
    : lines;
}

/** With labels across the top if they fit, with numbers if those do, and otherwise as a list. */
function confusionLines({ classes, confusion, settings }: Validation, styles: Styles): string[] {
  const counting = countingOf(settings);
  const note = countNote(counting);
  const notes = note ? [styles.dim(note)] : [];
  const names = classes.map(String);
  const grid = (across: string[], down: string[][]): string[][] => [
    [...down[0].map(() => ""), ...across],
    ...confusion.map((row, c) => [...down[c], ...row.map(brief)]),
  ];
  const numbers = names.map((_, c) => String(c + 1));
  const named = (): string[][] =>
    grid(
      names,
      names.map((name) => [name]),
    );
  const numbered = (): string[][] =>
    grid(
      numbers,
      fitted(names, 16).map((name, c) => [numbers[c], name]),
    );
  const fitting = names.length <= MOST_CLASSES && [named(), numbered()].find(fits);
  if (fitting) {
    const title = styles.dim("Confusion: actual classes down, predicted ones across");
    const align = `l${"r".repeat(names.length)}`.padStart(fitting[0].length, "r");
    return [title, ...notes, ...tableLines(fitting, align, styles)];
  }
  const { commonest, pairs } = confusionsOf(confusion, classes);
  if (pairs === 0) return [];
  const rows = commonest.map(({ actual, predicted, count }) => [actual, predicted, brief(count)]);
  return [
    styles.dim("Commonest confusions (--json has the matrix)"),
    ...notes,
    ...tableLines([["Actual", "Predicted", countName(counting)], ...rows], "llr", styles),
    ...(pairs > rows.length ? [`and ${counted(pairs - rows.length, "more pair")}`] : []),
  ];
}

/** `flags` make the winner, and stay on one line so that they can be copied. */
export function tuningText(tuning: TuningSummary, flags: string, facts: readonly Fact[], styles: Styles): string {
  const { results, scoring, bestParams, bestScore, nestedScore, blend } = tuning;
  const rows = results
    .slice(0, MOST_CANDIDATES)
    .map(({ params, score }, i) => [i === 0 ? "best" : String(i + 1), score.toFixed(4), describeOptions(params)]);
  const more = results.length > rows.length ? [`and ${results.length - rows.length} more (--json lists them all)`] : [];
  const honest =
    nestedScore === undefined
      ? []
      : [
          styles.bold(`${METRIC_NAMES[scoring]}, nested: ${nestedScore.toFixed(4)}`),
          "Expect this on new rows. It is measured on rows that the choice never saw.",
        ];
  const remedy = nestedScore === undefined ? "Pass --nested for an unbiased estimate." : "Quote the nested one.";
  return page(
    factLines(facts, styles),
    honest,
    [...tableLines([["Rank", METRIC_NAMES[scoring], "Settings"], ...rows], "rrl", styles), ...more],
    [
      ...wrap(`Best: ${describeOptions(bestParams)}`).map(styles.bold),
      ...wrap(`Its score of ${bestScore.toFixed(4)} is optimistic, because the same folds chose it. ${remedy}`),
    ],
    [styles.dim("For cv and train, in place of the flags of the model and of text:"), plain(flags)],
    blend && bestParams.model !== "blend" ? wrap(describeBlend(blend, (score) => score.toFixed(4))) : [],
  );
}
