import { cell, plot, text } from "@observablehq/plot";
import { brief } from "../../format.js";
import type { ReportData } from "../../report.js";
import { heatLayout } from "../axes.js";
import { chartCard } from "../dom.js";
import { COLOURS } from "../style.js";

export function confusionSection(data: ReportData): HTMLElement {
  const { classes, classCount } = data;
  const some =
    classes.length < classCount ? ` Only the ${classes.length} largest of ${classCount} classes are shown.` : "";
  const section = chartCard("Confusion", `Rows are actual classes, and columns predicted ones.${some}`, (width) =>
    confusionChart(data, width),
  );
  if (classes.length > 12) section.classList.add("wide");
  return section;
}

function confusionChart({ classes, confusion }: ReportData, width: number): Element {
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
        fill: ({ share }) => (share > 0.48 ? COLOURS.onInk : COLOURS.text),
        pointerEvents: "none",
      }),
    ],
  });
}
