import { barY, plot, ruleY } from "@observablehq/plot";
import { counted } from "../../../errors.js";
import { fixed } from "../../format.js";
import type { ReportData } from "../../report.js";
import { STYLE } from "../axes.js";
import { type Child, card, chartCard } from "../dom.js";
import { COLOURS } from "../style.js";

export function foldsSection(data: ReportData): Child {
  if (!data.foldsCompare) return undefined;
  if (data.folds.length === 0) return card("Folds", `The ${counted(data.foldCount, "fold")} are too many to draw.`);
  return chartCard("Folds", "Each fold's accuracy, the mean, and the baseline (dashed).", (width) =>
    foldChart(data, width),
  );
}

function foldChart({ folds, accuracy, baseline }: ReportData, width: number): Element {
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
      barY(points, {
        x: "fold",
        y: "score",
        fill: COLOURS.ink,
        title: ({ fold, score }) => `Fold ${fold}: ${fixed(score)}`,
      }),
      ruleY([accuracy.mean], { stroke: COLOURS.text }),
      ruleY([baseline.accuracy], { stroke: COLOURS.accent, strokeWidth: 2, strokeDasharray: "5 4" }),
    ],
  });
}
