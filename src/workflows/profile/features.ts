// Joins what was measured on some rows with what a model keeps of the rows that it learned.

import { compareLabels, type Label } from "../../data/labels.js";
import type { Fit } from "../../models/fit.js";
import { firstNotBelow } from "../../parameters/axis.js";
import type { Distribution, FrequencyDistribution } from "../../terms/likelihood.js";
import { sum } from "../../validation/metrics/metrics.js";
import { learnedBy } from "../dataset/learned.js";
import { Crosstab } from "./crosstab.js";
import type { NumberSketch } from "./numbers.js";
import type { Feature, FeatureView, Profile, Series, Spread } from "./profile.js";
import { type Measured, Profiler } from "./profiler.js";
import type { TextSample } from "./texts.js";
import { binShares, type Cells, categoryShares, cellsOf, rangeNames, type Side, spreads } from "./views.js";
import { tellingWords } from "./words.js";

const MOST_RANKED = 30;
const MOST_DRAWN = 6;
const MOST_DRIFTED = 3;
const MOST_CLASSES = 40;
const MOST_CLASSES_OF_WORDS = 300;
const PERCENTILES = [0.05, 0.25, 0.5, 0.75, 0.95];

/** For rows that a model is evaluated on. It also counts them in the model's own cells, so that the two compare. */
export function profilerBeside(fitted: Fit, names: readonly string[]): Profiler {
  const namers = new Map<string, (x: number) => string>();
  for (const [name, learned] of learnedBy(fitted, names)) {
    if (learned.kind === "categories") namers.set(name, String);
    const edges = learned.kind === "bins" && learned.edges;
    if (edges) namers.set(name, (x) => String(firstNotBelow(edges, 0, edges.length - 1, x)));
  }
  return new Profiler(namers);
}

/** The classes that are shown, in the rows that were measured and in those that the model learned. */
interface Sides {
  readonly labels: readonly Label[];
  readonly measured: Side;
  readonly learned: Side;
}

/**
 * Ranks the columns of the rows that a profiler was given, which are those that the model was trained on or evaluated
 * on. A profiler with no rows leaves only the model's first columns to show. A column that has `drifted` may say nothing
 * any more, and yet be why the score fell, so it is drawn too.
 */
export function profileOf(
  of: Profile["of"],
  profiler: Profiler,
  fitted: Fit,
  drifted: readonly string[] = [],
): Profile {
  const ranking = profiler.ranking();
  const learned = learnedBy(fitted, profiler.names);
  const classes = bySize(profiler, fitted);
  const meanWeight = fitted.summary.rows > 0 ? sum(fitted.classWeights) / fitted.summary.rows : 1;
  const sidesOf = (most: number): Sides => sides(classes.slice(0, most), of, profiler, fitted);
  const [few, many] = [sidesOf(MOST_CLASSES), sidesOf(MOST_CLASSES_OF_WORDS)];
  const candidates = of === "model" ? Array.from(learned.keys(), (name) => ({ name })) : ranking;
  const withView = (feature: { name: string }): Feature => {
    const [measured, kept] = [profiler.column(feature.name), learned.get(feature.name)];
    if (measured?.type === "text" || (!measured && kept?.kind === "terms")) {
      return {
        ...feature,
        view: wordsView(many, measured?.sample, kept?.kind === "terms" ? kept : undefined, meanWeight),
      };
    }
    return { ...feature, view: valuesView(few, measured, of === "training" ? undefined : kept) };
  };
  const drawable = candidates.filter(({ name }) => profiler.column(name) || (of !== "training" && learned.has(name)));
  const features = drawable.slice(0, MOST_DRAWN).map(withView);
  const others = drifted.flatMap((name) => drawable.slice(MOST_DRAWN).filter((feature) => feature.name === name));
  features.push(...others.slice(0, MOST_DRIFTED).map((feature) => ({ ...withView(feature), drifted: true })));
  return {
    of,
    rows: profiler.rows,
    columnCount: candidates.length + profiler.unmeasured,
    ranking: ranking.slice(0, MOST_RANKED),
    unmeasured: profiler.unmeasured,
    classCount: classes.length,
    classes: few.labels.map(String),
    features,
  };
}

/** The classes of both: the largest in the measured rows first, and then the largest in the model. */
function bySize({ labels, classWeights }: Profiler, fitted: Fit): Label[] {
  const measured = (label: Label): number => classWeights[labels.find(label)] ?? 0;
  const learned = (label: Label): number => fitted.classWeights[fitted.classOf(label) ?? -1] ?? 0;
  const all = new Set([...fitted.labels, ...labels.keys.filter((label) => measured(label) > 0)]);
  return [...all].sort((a, b) => measured(b) - measured(a) || learned(b) - learned(a));
}

function sides(shown: readonly Label[], of: Profile["of"], profiler: Profiler, fitted: Fit): Sides {
  const labels = shown.toSorted(compareLabels);
  const side = (rows: Side["rows"], codes: number[], weights: ArrayLike<number>): Side => ({
    rows,
    codes,
    weights: codes.map((c) => weights[c] ?? 0),
  });
  const measured = labels.map((label) => profiler.labels.find(label));
  const learned = labels.map((label) => fitted.classOf(label) ?? -1);
  return {
    labels,
    measured: side(of === "evaluated" ? of : "training", measured, profiler.classWeights),
    learned: side("training", learned, fitted.classWeights),
  };
}

/** A model has the words of all its training rows, so the sample is needed only for other rows. */
function wordsView(
  sides: Sides,
  sample: TextSample | undefined,
  kept: FrequencyDistribution | undefined,
  meanWeight: number,
): FeatureView {
  const series = kept ? [tellingWords(sides.learned, kept, meanWeight)] : [];
  if (!kept || sides.measured.rows === "evaluated") series.push(sampledWords(sides.measured, sample));
  return { kind: "words", classes: sides.labels.map(String), series };
}

function sampledWords(side: Side, sample: TextSample | undefined): Series<string[]> {
  if (!sample) return { rows: side.rows, byClass: side.codes.map(() => null) };
  const { distribution, classes } = sample.words();
  return tellingWords({ ...side, codes: side.codes.map((c) => classes.indexOf(c)) }, distribution, 1);
}

type Values = Exclude<Measured, { type: "text" }>;

/** Beside a model's training rows, other rows are summed up as the model sums those up. */
function valuesView(sides: Sides, measured: Values | undefined, kept: Distribution | undefined): FeatureView {
  const numbers = measured?.type === "number" ? measured.numbers : undefined;
  const compared = sides.measured.rows === "evaluated";
  if (kept?.kind === "normal") {
    const series = [moments(sides.learned, (c) => kept.observed?.[c])];
    if (compared) series.push(moments(sides.measured, (c) => numbers?.momentsOf(c)));
    return { kind: "moments", series };
  }
  const own: [Side, Cells][] = measured || compared ? [[sides.measured, measured?.cells ?? new Crosstab()]] : [];
  if (kept?.kind === "bins") return binShares([[sides.learned, cellsOf(kept)], ...own], kept.values.map(String));
  if (kept?.kind === "categories") return categoryShares([[sides.learned, cellsOf(kept)], ...own]);
  return numbers ? numbersView(sides.measured, numbers) : categoryShares(own);
}

function moments(side: Side, ofClass: NumberSketch["momentsOf"]): Series<Spread> {
  return spreads(side, (c) => {
    const found = ofClass(c);
    return found && { weight: found.weight, marks: [-1, 0, 1].map((k) => found.mean + k * found.deviation) };
  });
}

function numbersView(side: Side, numbers: NumberSketch): FeatureView {
  if (numbers.isLumpy) {
    const { crosstab, ranges } = numbers.bins();
    return binShares([[side, crosstab.regroup<string | null>(String)]], rangeNames(ranges));
  }
  const series = spreads(side, (c) => {
    const weight = numbers.momentsOf(c)?.weight;
    return weight ? { weight, marks: numbers.quantilesOf(c, PERCENTILES) } : undefined;
  });
  return { kind: "percentiles", series: [series] };
}
