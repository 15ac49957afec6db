// What follows the first score: a comparison, the columns' importance and a learning curve.

import { dot, line, plot, ruleX, ruleY } from "@observablehq/plot";
import type { CurvePoint, Importance } from "../../../validation/result.js";
import { isolated } from "../../escape.js";
import { describeCurve, fixed, IMPORTANCE_NOTE } from "../../format.js";
import type { ReportData } from "../../report.js";
import { nameAxis, STYLE, tickLabel } from "../axes.js";
import { type Child, card, chartCard, element, leftOut, table, userText } from "../dom.js";
import { COLOURS } from "../style.js";

export function comparisonSection({ comparison }: ReportData): Child {
  if (!comparison) return undefined;
  const [head, ...rows] = comparison.rows;
  return card(
    "Comparison",
    comparison.note,
    element("p.verdict", comparison.verdict),
    table(
      head,
      rows.map(([name, ...figures]) => [userText(name), ...figures]),
      [...head.keys()].slice(1),
    ),
  );
}

export function importanceSection({ importance }: ReportData): Child {
  if (!importance) return undefined;
  const { columns, leftOut: more } = importance;
  const note = `This is ${IMPORTANCE_NOTE} The line is one deviation each way. Columns that repeat each other all score low.`;
  const section = chartCard("Importance", note, (width) => importanceChart(columns, width), leftOut(more, "column"));
  section.classList.add("half");
  return section;
}

function importanceChart(columns: readonly Importance[], width: number): Element {
  const { scale, room } = nameAxis(
    columns.map(({ name }) => name),
    width,
  );
  const y = (_: Importance, i: number): number => i;
  return plot({
    width,
    height: 46 + 22 * columns.length,
    marginLeft: room,
    marginTop: 6,
    marginBottom: 38,
    style: STYLE,
    x: {
      label: "Rise in log loss",
      grid: true,
      ticks: Math.min(5, (width - room) / 70),
      inset: 8,
      tickFormat: tickLabel,
    },
    y: { ...scale, type: "point", padding: 0.6 },
    marks: [
      ruleX([0], { stroke: COLOURS.muted }),
      ruleY(columns, {
        y,
        x1: ({ mean, std }) => mean - std,
        x2: ({ mean, std }) => mean + std,
        stroke: COLOURS.ink,
        strokeWidth: 2,
      }),
      dot(columns, {
        y,
        x: "mean",
        r: 5,
        fill: COLOURS.ink,
        title: ({ name, mean, std }) => `${isolated(name)}: ${fixed(mean)} ± ${fixed(std)}`,
      }),
    ],
  });
}

export function curveSection({ learningCurve }: ReportData): Child {
  if (!learningCurve) return undefined;
  const section = chartCard(
    "Learning curve",
    "The same folds, trained on a share of their rows.",
    (width) => curveChart(learningCurve, width),
    element("p.aside", describeCurve(learningCurve)),
  );
  section.classList.add("half");
  return section;
}

function curveChart(points: readonly CurvePoint[], width: number): Element {
  const position = { x: "trainSize", y: "accuracy" };
  const title = ({ trainSize, accuracy, logLoss }: CurvePoint): string =>
    `${trainSize} rows: accuracy ${fixed(accuracy)}, log loss ${fixed(logLoss)}`;
  return plot({
    width,
    height: 250,
    marginTop: 28,
    marginLeft: 48,
    marginBottom: 38,
    style: STYLE,
    x: { type: "point", label: "Training rows", tickFormat: tickLabel },
    y: { label: "Accuracy", grid: true, nice: true, ticks: 5 },
    marks: [
      line(points, { ...position, stroke: COLOURS.ink, strokeWidth: 2 }),
      dot(points, { ...position, r: 5, fill: COLOURS.ink, title }),
    ],
  });
}
