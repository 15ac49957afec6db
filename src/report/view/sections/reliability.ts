import { dot, line, plot } from "@observablehq/plot";
import { counted } from "../../../errors.js";
import type { ClassReliabilityPoint } from "../../curves.js";
import { isolated } from "../../escape.js";
import { brief, fixed } from "../../format.js";
import type { ReportData } from "../../report.js";
import { diagonal, STYLE } from "../axes.js";
import { chartCard, element, leftOut, userText } from "../dom.js";
import { COLOURS } from "../style.js";

const NOTE =
  "Below the diagonal, the model is surer than it should be. The line is all predictions, and a ring is those of one class.";
const MOST_NAMED = 3;

export function reliabilitySection(data: ReportData): HTMLElement {
  const { points, leftOut: undrawn } = data.classReliability;
  const off = points.filter((point) => point.off);
  const named = off
    .slice(0, MOST_NAMED)
    .map((point) => element("li", element("b", userText(point.label)), describe(point)));
  const unnamed = off.length - named.length;
  return chartCard(
    "Reliability",
    data.counting.weighted ? `${NOTE} Shares are weighted.` : NOTE,
    (width) => reliabilityChart(data, width),
    named.length > 0 && element("p.note.aside", "Bold rings are further off than chance explains:"),
    named.length > 0 && element("ul.unreliable", ...named),
    unnamed > 0 && element("p.note", `${counted(unnamed, "more bold ring is", "more bold rings are")} not named.`),
    leftOut(undrawn, "ring"),
  );
}

function describe({ confidence, accuracy, predictions }: ClassReliabilityPoint): string {
  return ` is predicted at ${fixed(confidence)}, and right in ${fixed(accuracy)} of ${counted(predictions, "such prediction")}.`;
}

function reliabilityChart({ reliability, classReliability: { points } }: ReportData, width: number): Element {
  const position = { x: "confidence", y: "accuracy" };
  const title = (point: ClassReliabilityPoint): string => isolated(point.label) + describe(point);
  const rings = (off: boolean, look: object) =>
    dot(
      points.filter((point) => point.off === off),
      { ...position, ...look, title },
    );
  return plot({
    width,
    height: 290,
    marginTop: 28,
    marginBottom: 38,
    style: STYLE,
    x: { domain: [0, 1], label: "Confidence", grid: true, ticks: 5 },
    y: { domain: [0, 1], label: "Share that is right", grid: true, ticks: 5 },
    r: { domain: [0, 1], range: [2, 12] },
    marks: [
      diagonal(),
      rings(false, { className: "labelled", r: 2.5, stroke: COLOURS.muted, strokeWidth: 1 }),
      line(reliability, { ...position, stroke: COLOURS.ink }),
      dot(reliability, {
        ...position,
        r: "share",
        fill: COLOURS.ink,
        title: ({ share, confidence, accuracy }) =>
          `${brief(100 * share)}% of predictions: ${fixed(confidence)} sure, ${fixed(accuracy)} right`,
      }),
      rings(true, { r: 5, stroke: COLOURS.accent, strokeWidth: 2.5, className: "off" }),
    ],
  });
}
