import { dot, line, plot } from "@observablehq/plot";
import { brief } from "../../format.js";
import type { ReportData } from "../../report.js";
import { diagonal, STYLE } from "../axes.js";
import { chartCard } from "../dom.js";
import { COLOURS } from "../style.js";

export function reliabilitySection(data: ReportData): HTMLElement {
  return chartCard("Reliability", "Below the diagonal, the model is surer than it should be.", (width) =>
    reliabilityChart(data, width),
  );
}

function reliabilityChart({ reliability }: ReportData, width: number): Element {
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
      line(reliability, { ...position, stroke: COLOURS.ink }),
      dot(reliability, {
        ...position,
        r: "share",
        fill: COLOURS.ink,
        title: ({ share }) => `${brief(100 * share)}% of predictions`,
      }),
    ],
  });
}
