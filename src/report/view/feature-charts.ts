// One feature's distribution in each class.

import { cell, dot, plot, ruleY, text } from "@observablehq/plot";
import type { Series, SharesView, SpreadView } from "../../workflows/profile/profile.js";
import { isolated } from "../escape.js";
import { heatLayout, nameAxis, STYLE, tickLabel } from "./axes.js";
import { COLOURS } from "./style.js";

type Rows = Series<unknown>["rows"];

export function colourOf(rows: Rows): string {
  return rows === "training" ? COLOURS.ink : COLOURS.accent;
}

/** Never 0% for a share that is there, nor 100% for one that is not all. */
function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 - 1e-9 ? ">99%" : `${(100 * share).toFixed(0)}%`;
}

function describeMarks(marks: readonly number[]): string {
  const [a, b, c, d, e] = marks.map((mark, i) => tickLabel(mark, i, marks));
  if (e !== undefined) return `median ${c}, half from ${b} to ${d}, nine in ten from ${a} to ${e}`;
  return `mean ${b}, deviation ${tickLabel(marks[2] - marks[1], 0)}`;
}

/** Two sets of rows share the axis, one above the other in each class. */
export function spreadChart({ kind, series }: SpreadView, classes: readonly string[], width: number): Element {
  const { scale, room } = nameAxis(classes, width);
  const paired = series.length > 1;
  const marks = series.flatMap(({ rows, byClass }, s) => {
    const spreads = byClass.flatMap((spread, c) => (spread ? { ...spread, c } : []));
    const at = (i: number) => (spread: (typeof spreads)[number]) => spread.marks.at(i);
    const place = { y: "c", dy: paired ? 10 * s - 5 : 0 };
    const band = (inset: number, strokeWidth: number): ReturnType<typeof ruleY> =>
      ruleY(spreads, {
        ...place,
        x1: at(inset),
        x2: at(-1 - inset),
        stroke: colourOf(rows),
        strokeWidth,
        strokeLinecap: "round",
        title: ({ c, marks, missing }) =>
          `${isolated(classes[c])}${paired ? `, ${rows} rows` : ""}: ${describeMarks(marks)}` +
          (missing > 0 ? `; ${percent(missing)} missing` : ""),
      });
    const bands = kind === "moments" ? [band(0, 8)] : [band(0, 2), band(1, 9)];
    const middle = at(kind === "moments" ? 1 : 2);
    return [...bands, dot(spreads, { ...place, x: middle, r: 2.5, fill: COLOURS.card, pointerEvents: "none" })];
  });
  return plot({
    width,
    height: 36 + classes.length * (classes.length > 8 ? 15 : 32) + (paired ? 10 * classes.length : 0),
    marginLeft: room,
    marginTop: 6,
    style: STYLE,
    x: { label: null, grid: true, ticks: Math.min(4, (width - room) / 70), inset: 8, tickFormat: tickLabel },
    y: { ...scale, type: "point", padding: 0.6 },
    marks,
  });
}

/** One of a view's series. All of them have the same lines, so that they can be compared. */
export function sharesChart(view: SharesView, index: number, classes: readonly string[], width: number): Element {
  const { pooled, series } = view;
  const { byClass, missing } = series[index];
  const values = [...view.values];
  if (pooled) values.push(`(${pooled.count.toLocaleString("en-US")}${pooled.orMore ? "+" : ""} others)`);
  const cells = byClass.flatMap((shares, x) => shares?.map((share, y) => ({ x, y, share })) ?? []);
  if (series.some((each) => each.missing.some(Boolean))) {
    cells.push(...missing.flatMap((share, x) => (byClass[x] || share > 0 ? { x, y: values.length, share } : [])));
    values.push("(missing)");
  }
  const { cell: size, ...layout } = heatLayout(classes, values, width);
  return plot({
    ...layout,
    height: (layout.marginTop as number) + 2 + values.length * (values.length > 8 ? 20 : 28),
    marks: [
      cell(cells, {
        x: "x",
        y: "y",
        fill: "share",
        className: size > 36 ? "labelled" : undefined,
        title: ({ x, y, share }) => `${isolated(values[y])} in ${isolated(classes[x])}: ${percent(share)}`,
      }),
      text(size > 36 ? cells : [], {
        x: "x",
        y: "y",
        text: ({ share }) => percent(share),
        fill: ({ share }) => (share > 0.48 ? COLOURS.onInk : COLOURS.text),
        pointerEvents: "none",
      }),
    ],
  });
}
