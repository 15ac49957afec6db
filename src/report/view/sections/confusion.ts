import { cell, plot, text } from "@observablehq/plot";
import { counted } from "../../../errors.js";
import { confusionsOf } from "../../confusions.js";
import { countNote } from "../../counting.js";
import { isolated } from "../../escape.js";
import { brief } from "../../format.js";
import type { ReportData } from "../../report.js";
import { heatKey, heatLayout } from "../axes.js";
import { type Child, card, chartCard, element, leftOut, table, userText } from "../dom.js";
import { COLOURS } from "../style.js";

/** With no more classes than this, the matrix is read at a glance. */
const FEW_CLASSES = 5;

export function confusionSection(data: ReportData): HTMLElement {
  const note = "How often each actual class was predicted as each class.";
  const section = chartCard(
    "Confusion",
    `${note} ${countNote(data.counting) ?? ""}`,
    (width) => confusionChart(data, width),
    heatKey("of the actual class"),
    leftOutOfMatrix(data),
  );
  if (data.classes.length > FEW_CLASSES) section.classList.add(data.classes.length > 12 ? "wide" : "half");
  return section;
}

function leftOutOfMatrix({ allClasses, classes, confusion, confusions }: ReportData): Child {
  if (classes.length === allClasses.length) return undefined;
  const { errors } = confusionsOf(
    confusion,
    classes.map(({ label }) => label),
  );
  const others = counted(allClasses.length - classes.length, "class", "classes");
  const [missing, all] = [confusions.errors - errors, confusions.errors].map(grouped);
  return element(
    "p.note.left-out",
    `These are the ${classes.length} largest classes. That leaves out ${others}, and ${missing} of the ${all} errors.`,
  );
}

/** Weights make fractions of counts. */
function grouped(count: number): string {
  return count.toLocaleString("en-US", count < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });
}

export function confusionsSection({
  allClasses,
  counting,
  confusions: { commonest, pairs, errors },
}: ReportData): Child {
  if (allClasses.length <= FEW_CLASSES || pairs === 0) return undefined;
  const rows = commonest.map(({ actual, predicted, count, share }) => [
    userText(actual),
    userText(predicted),
    grouped(count),
    `${(100 * share).toFixed(1)}%`,
  ]);
  const section = card(
    "Commonest confusions",
    `Among all ${allClasses.length} classes, whose errors come to ${grouped(errors)}. ${countNote(counting) ?? ""}`,
    table(["Actual", "Predicted", "Errors", "Of class"], rows, [2, 3]),
    leftOut(pairs - rows.length, "pair"),
  );
  section.classList.add("half");
  return section;
}

function confusionChart({ classes, confusion }: ReportData, width: number): Element {
  const names = classes.map(({ label }) => label);
  const cells = confusion.flatMap((row, y) =>
    row.map((count, x) => ({ x, y, count, share: count / classes[y].support || 0 })),
  );
  const { cell: size, ...layout } = heatLayout(names, names, width, { across: "Predicted", down: "Actual" });
  const digits = Math.max(...cells.map(({ count }) => brief(count).length));
  const fontSize = Math.min(12, (size - 2) / (0.62 * digits));
  const title = ({ x, y, count }: (typeof cells)[number]): string | undefined =>
    count === 0 ? undefined : `${isolated(names[y])} predicted as ${isolated(names[x])}: ${brief(count)}`;
  return plot({
    ...layout,
    marks: [
      cell(cells, { x: "x", y: "y", fill: "share", title, className: fontSize >= 8 ? "labelled" : undefined }),
      text(fontSize >= 8 ? cells.filter(({ count }) => count > 0) : [], {
        x: "x",
        y: "y",
        text: ({ count }) => brief(count),
        fill: ({ share }) => (share > 0.48 ? COLOURS.onInk : COLOURS.text),
        fontSize,
        pointerEvents: "none",
      }),
    ],
  });
}
