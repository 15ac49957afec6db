import { line, plot } from "@observablehq/plot";
import type { ReportData } from "../../report.js";
import { diagonal, STYLE, shorten } from "../axes.js";
import { type Child, chartCard } from "../dom.js";
import { COLOURS } from "../style.js";

export function rocSection(data: ReportData): Child {
  if (data.roc.every(({ length }) => length === 0)) return undefined;
  return chartCard("ROC", "Each class against the rest, over all predictions.", (width) => rocChart(data, width));
}

/** Past this many classes, colours can no longer be told apart. */
const MOST_COLOURS = 10;

function rocChart({ classes, roc }: ReportData, width: number): Element {
  const points = roc.flatMap((curve, c) => curve.map(([x, y]) => ({ x, y, c })));
  const drawn = [...new Set(points.map(({ c }) => c))];
  const coloured = drawn.length <= MOST_COLOURS;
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
        stroke: coloured ? "c" : COLOURS.ink,
        strokeWidth: coloured ? 2 : 1.2,
        strokeOpacity: coloured ? 1 : 0.45,
        title: ({ c }) => classes[c].label,
      }),
    ],
  });
}
