// How well the model did.

import { barY, cell, dot, line, plot, ruleX, ruleY, text } from "@observablehq/plot";
import { brief, describeOptions, fixed, METRIC_NAMES } from "../format.js";
import type { ReportData } from "../report.js";
import { ACCENT, heatLayout, INK, MUTED, STYLE, shorten } from "./axes.js";

const diagonal = (): ReturnType<typeof line> =>
  line(
    [
      [0, 0],
      [1, 1],
    ],
    { stroke: MUTED, strokeDasharray: "4 4" },
  );

export function foldChart({ folds, accuracy, baseline }: ReportData, width: number): Element {
  const points = folds.map((score, f) => ({ fold: f + 1, score }));
  const every = Math.ceil(folds.length / 12);
  return plot({
    width,
    height: 260,
    marginBottom: 38,
    style: STYLE,
    x: {
      type: "band",
      label: "Fold",
      padding: 0.25,
      ticks: points.map(({ fold }) => fold).filter((f) => f % every === 0),
    },
    y: { domain: [0, 1], label: null, grid: true },
    marks: [
      barY(points, { x: "fold", y: "score", fill: INK, title: ({ fold, score }) => `Fold ${fold}: ${fixed(score)}` }),
      ruleY([accuracy.mean], { stroke: "#1b2133" }),
      ruleY([baseline.accuracy], { stroke: ACCENT, strokeWidth: 2, strokeDasharray: "5 4" }),
    ],
  });
}

export function confusionChart({ classes, confusion }: ReportData, width: number): Element {
  const names = classes.map(({ label }) => label);
  const cells = confusion.flatMap((row, y) =>
    row.map((count, x) => ({ x, y, count, share: count / classes[y].support || 0 })),
  );
  const { cell: size, ...layout } = heatLayout(names, names, width);
  const digits = Math.max(...cells.map(({ count }) => brief(count).length));
  const title = ({ x, y, count }: (typeof cells)[number]): string =>
    `${names[y]} predicted as ${names[x]}: ${brief(count)}`;
  return plot({
    ...layout,
    marks: [
      cell(cells, { x: "x", y: "y", fill: "share", title }),
      text(size > 7 * digits + 4 ? cells.filter(({ count }) => count > 0) : [], {
        x: "x",
        y: "y",
        text: ({ count }) => brief(count),
        fill: ({ share }) => (share > 0.48 ? "white" : "#1b2133"),
        pointerEvents: "none",
      }),
    ],
  });
}

/** Past this many classes, colours can no longer be told apart. */
const COLOURS = 10;

export function rocChart({ classes, roc }: ReportData, width: number): Element {
  const points = roc.flatMap((curve, c) => curve.map(([x, y]) => ({ x, y, c })));
  const drawn = [...new Set(points.map(({ c }) => c))];
  const coloured = drawn.length <= COLOURS;
  return plot({
    width,
    height: 290,
    marginTop: 28,
    marginBottom: 38,
    style: STYLE,
    x: { domain: [0, 1], label: "False positive rate", grid: true, ticks: 5 },
    y: { domain: [0, 1], label: "True positive rate", grid: true, ticks: 5 },
    ...(coloured && {
      color: { type: "categorical", domain: drawn, legend: true, tickFormat: (c) => shorten(classes[c].label, 24) },
    }),
    marks: [
      diagonal(),
      line(points, {
        x: "x",
        y: "y",
        z: "c",
        stroke: coloured ? "c" : INK,
        strokeWidth: coloured ? 2 : 1.2,
        strokeOpacity: coloured ? 1 : 0.45,
        title: ({ c }) => classes[c].label,
      }),
    ],
  });
}

export function reliabilityChart({ reliability }: ReportData, width: number): Element {
  const position = { x: "confidence", y: "accuracy" };
  return plot({
    width,
    height: 320,
    marginTop: 28,
    marginBottom: 38,
    style: STYLE,
    x: { domain: [0, 1], label: "Confidence", grid: true, ticks: 5 },
    y: { domain: [0, 1], label: "Share that is right", grid: true, ticks: 5 },
    r: { domain: [0, 1], range: [2, 12] },
    marks: [
      diagonal(),
      line(reliability, { ...position, stroke: INK }),
      dot(reliability, {
        ...position,
        r: "share",
        fill: INK,
        title: ({ share }) => `${brief(100 * share)}% of predictions`,
      }),
    ],
  });
}

type Results = NonNullable<ReportData["tuning"]>["results"];

/** The numeric settings that were varied, each with the candidates that have it. */
export function tunedSettings(results: Results): string[] {
  const names = new Set(results.flatMap(({ params }) => Object.keys(params)));
  const valuesOf = (name: string): Set<unknown> =>
    new Set(results.map(({ params }) => Reflect.get(params, name)).filter((value) => typeof value === "number"));
  const most = Math.max(...Array.from(names, (name) => valuesOf(name).size));
  return [...names].filter((name) => valuesOf(name).size >= Math.max(2, Math.min(3, most)));
}

/** The score against one setting, with a line for each combination of the others. */
export function tuningChart(
  { results, scoring, bestScore }: NonNullable<ReportData["tuning"]>,
  name: string,
  width: number,
): Element {
  const points = results
    .map(({ params, score }) => {
      const { [name]: value, ...others } = params as Record<string, number>;
      return { value, score, others: describeOptions(others) };
    })
    .filter(({ value }) => value !== undefined)
    .sort((a, b) => a.value - b.value);
  const values = [...new Set(points.map(({ value }) => value))];
  const position = { x: "value", y: "score" };
  const every = Math.ceil((45 * values.length) / width);
  return plot({
    width,
    height: 250,
    marginTop: 28,
    marginLeft: 48,
    marginBottom: 38,
    style: STYLE,
    x: {
      type: "point",
      domain: values,
      label: name,
      tickFormat: brief,
      ticks: values.filter((_, i) => i % every === 0),
    },
    y: { label: METRIC_NAMES[scoring], grid: true, nice: true, ticks: 5 },
    color: { legend: points[0].others !== "" },
    marks: [
      ruleY([bestScore], { stroke: MUTED, strokeDasharray: "4 4" }),
      ruleX(points.filter(({ score }) => score === bestScore).slice(0, 1), {
        x: "value",
        stroke: MUTED,
        strokeDasharray: "4 4",
      }),
      line(points, { ...position, stroke: "others" }),
      dot(points, { ...position, fill: "others", title: ({ score }) => fixed(score) }),
    ],
  });
}
