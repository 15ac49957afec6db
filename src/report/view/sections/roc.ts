import { frame, line, plot } from "@observablehq/plot";
import { isolated } from "../../escape.js";
import { fixed } from "../../format.js";
import type { ReportData, RocCurve } from "../../report.js";
import { diagonal, STYLE } from "../axes.js";
import { type Child, card, chart, chartCard, element, leftOut, userText } from "../dom.js";
import { COLOURS } from "../style.js";

/** As many as can be told apart, in either theme. */
const STROKES = ["var(--ink)", "var(--accent)", "#3ca951", "#a463f2", "#d9a400", "#2aa9b8", "#f06fa4", "#9c6b4e"];

const NOTE = "Each class against the rest, and the area under its curve, over all predictions together.";

export function rocSection({ allClasses, roc: curves }: ReportData): Child {
  if (curves.length === 0) return undefined;
  // Two classes have one curve between them.
  const missing = allClasses.length > 2 && leftOut(allClasses.length - curves.length, "class", "classes");
  if (curves.length <= STROKES.length)
    return chartCard("ROC", NOTE, (width) => sharedChart(curves, width), key(curves), missing);
  const panels = curves.toSorted((a, b) => a.area - b.area).map(panel);
  const note = `${NOTE} The lowest is first. The false positive rate runs across and the true one up, from 0 to 1.`;
  const section = card("ROC", note, element("div.multiples", ...panels), missing);
  section.classList.add("wide");
  return section;
}

function key(curves: readonly RocCurve[]): HTMLElement {
  const entries = curves.flatMap(({ label, area }, i) => {
    const swatch = element("span.swatch");
    swatch.style.color = STROKES[i];
    return [swatch, element("span", userText(label)), element("span.number", `AUC ${fixed(area)}`)];
  });
  return element("div.key", ...entries);
}

function sharedChart(curves: readonly RocCurve[], width: number): Element {
  const lines = curves.map(({ label, points, area }, i) =>
    line(points, {
      stroke: STROKES[i],
      strokeWidth: 2,
      className: "labelled",
      title: () => `${isolated(label)}: AUC ${fixed(area)}`,
    }),
  );
  return plot({
    width,
    height: 290,
    marginTop: 28,
    marginBottom: 38,
    style: STYLE,
    x: { domain: [0, 1], label: "False positive rate", grid: true, ticks: 5 },
    y: { domain: [0, 1], label: "True positive rate", grid: true, ticks: 5 },
    marks: [diagonal(), ...lines],
  });
}

function panel({ label, points, area }: RocCurve): HTMLElement {
  const scale = { domain: [0, 1], axis: null };
  const draw = (width: number): Element =>
    plot({
      width,
      height: 0.75 * width,
      margin: 1,
      style: STYLE,
      x: scale,
      y: scale,
      marks: [frame({ fill: COLOURS.faint }), diagonal(), line(points, { stroke: COLOURS.ink, strokeWidth: 2 })],
    });
  return element(
    "div",
    chart(`ROC curve of ${label}`, draw),
    element("b", userText(label)),
    element("p.note", `AUC ${fixed(area)}`),
  );
}
