// What the model learned: one feature's distribution in each class.

import { cell, dot, plot, ruleY, text } from "@observablehq/plot";
import type { FrequencyFeature, NormalFeature, TellingFeature } from "../features.js";
import { brief } from "../format.js";
import { heatLayout, nameAxis, STYLE, tickLabel } from "./axes.js";
import { COLOURS } from "./style.js";

export function featureChart(feature: TellingFeature, classes: readonly string[], width: number): Element {
  return feature.kind === "normal" ? normalChart(feature, classes, width) : frequencyChart(feature, classes, width);
}

function normalChart({ means, deviations }: NormalFeature, classes: readonly string[], width: number): Element {
  const rows = means.map((mean, c) => ({ c, mean, deviation: deviations[c] }));
  const { scale, room } = nameAxis(classes, width);
  const band = (reach: number, strokeWidth: number, strokeOpacity: number): ReturnType<typeof ruleY> =>
    ruleY(rows, {
      y: "c",
      x1: ({ mean, deviation }) => mean - reach * deviation,
      x2: ({ mean, deviation }) => mean + reach * deviation,
      stroke: COLOURS.ink,
      strokeWidth,
      strokeOpacity,
      strokeLinecap: "round",
      title: ({ c, mean, deviation }) => `${classes[c]}: ${brief(mean)} ± ${brief(deviation)}`,
    });
  return plot({
    width,
    height: 36 + classes.length * (classes.length > 8 ? 15 : 32),
    marginLeft: room,
    marginTop: 6,
    style: STYLE,
    x: { label: null, grid: true, ticks: 4, inset: 8, tickFormat: tickLabel },
    y: { ...scale, type: "point", padding: 0.6 },
    marks: [band(2, 2, 0.45), band(1, 9, 0.8), dot(rows, { x: "mean", y: "c", r: 2.5, fill: COLOURS.card })],
  });
}

function frequencyChart(
  { kind, values, shares }: FrequencyFeature,
  classes: readonly string[],
  width: number,
): Element {
  // Every word is rare, so its cells are shaded against one another.
  const cells = shares.flatMap((row, y) =>
    row.map((share, x) => ({ x, y, share, shade: kind === "terms" ? share / Math.max(...row) || 0 : share })),
  );
  const { cell: size, ...layout } = heatLayout(classes, values, width);
  const percent = ({ share }: { share: number }): string => `${(100 * share).toFixed(kind === "terms" ? 2 : 0)}%`;
  return plot({
    ...layout,
    height: (layout.marginTop as number) + 2 + values.length * (values.length > 8 ? 20 : 28),
    marks: [
      cell(cells, {
        x: "x",
        y: "y",
        fill: "shade",
        title: (at) => `${values[at.y]} in ${classes[at.x]}: ${percent(at)}`,
      }),
      text(size > 40 ? cells : [], {
        x: "x",
        y: "y",
        text: percent,
        fill: ({ shade }) => (shade > 0.48 ? COLOURS.onInk : COLOURS.text),
        pointerEvents: "none",
      }),
    ],
  });
}
