import { dot, line, plot, ruleX } from "@observablehq/plot";
import { counted } from "../../../errors.js";
import type { ThresholdCurve } from "../../curves.js";
import { plain, shellLine } from "../../escape.js";
import { fixed } from "../../format.js";
import type { ReportData } from "../../report.js";
import { STYLE } from "../axes.js";
import { type Child, card, chart, element, leftOut, userText } from "../dom.js";
import { COLOURS } from "../style.js";

const NOTE = "A class is predicted once its probability reaches the threshold. The axis is stretched at both ends.";
const MARGINS = { marginLeft: 36, marginRight: 20 };

export function thresholdSection({ threshold, counting, tuning, allClasses }: ReportData): Child {
  const { thresholds, curves, opening } = threshold;
  if (curves.length === 0 || allClasses.length < 2) return undefined;
  const classes = classChooser(curves, opening.curve);
  const slider = stepChooser(thresholds.length, opening.step);
  const draw = (width: number): Element =>
    thresholdChart(thresholds, curves[classes.selectedIndex], slider.valueAsNumber, width);
  const figure = chart("Precision and recall against the threshold", draw);
  const drawing = figure.querySelector(".chart") as HTMLElement;
  const outcome = element("div.outcome");
  outcome.setAttribute("aria-live", "polite");

  const update = (): void => {
    const step = slider.valueAsNumber;
    slider.setAttribute("aria-valuetext", String(thresholds[step]));
    outcome.replaceChildren(...outcomeOf(curves[classes.selectedIndex], step, thresholds[step]));
    if (drawing.clientWidth > 0) drawing.replaceChildren(draw(drawing.clientWidth));
  };
  const announce = (): void => {
    const detail = { label: curves[classes.selectedIndex].label, probability: thresholds[slider.valueAsNumber] };
    slider.dispatchEvent(new CustomEvent("threshold", { bubbles: true, detail }));
  };
  classes.addEventListener("change", update);
  slider.addEventListener("input", update);
  for (const control of [classes, slider]) control.addEventListener("change", announce);
  // A finger that scrolls the page cancels its pointer, so only a tap ends here.
  drawing.addEventListener("pointerup", ({ clientX }) => {
    slider.valueAsNumber = Math.round(shareAcross(drawing, clientX) * (thresholds.length - 1));
    update();
    announce();
  });
  update();

  const notes = [
    counting.weighted && "The figures are weighted.",
    tuning && "Add the flag to the winner's flags in cv or train. Under tune, it could change the winner.",
    "A threshold chosen on these rows may do a little worse on new ones.",
  ];
  const section = card(
    "Threshold",
    NOTE,
    element(
      "div.panels",
      element("div", figure, element("label.control", "Threshold", slider)),
      element(
        "div",
        element("label.control", "Class", classes),
        leftOut(threshold.leftOut, "class", "classes"),
        outcome,
        element("p.note", notes.filter(Boolean).join(" ")),
      ),
    ),
  );
  section.classList.add("threshold");
  return section;
}

function classChooser(curves: readonly ThresholdCurve[], chosen: number): HTMLSelectElement {
  const select = element("select", ...curves.map(({ label }) => element("option", plain(label)))) as HTMLSelectElement;
  select.selectedIndex = chosen;
  return select;
}

function stepChooser(steps: number, chosen: number): HTMLInputElement {
  return Object.assign(document.createElement("input"), {
    type: "range",
    max: String(steps - 1),
    value: String(chosen),
  });
}

/** Where a point lies between the ends of the chart's axis. */
function shareAcross(drawing: HTMLElement, clientX: number): number {
  const { left, width } = drawing.getBoundingClientRect();
  return (clientX - left - MARGINS.marginLeft) / (width - MARGINS.marginLeft - MARGINS.marginRight);
}

function outcomeOf(
  { label, precision, recall, flagged, falseAlarms }: ThresholdCurve,
  step: number,
  threshold: number,
): HTMLElement[] {
  const tile = (name: string, value: number | null): HTMLElement =>
    element(`div.${name.toLowerCase()}`, element("dt", name), element("dd", fixed(value)));
  const reached = precision[step] === null ? ", which no row reaches" : "";
  return [
    element("p", "Predicting ", element("b", userText(label)), ` from a probability of ${threshold}${reached}:`),
    element("dl.metrics", tile("Precision", precision[step]), tile("Recall", recall[step])),
    element(
      "p.flagged",
      `That flags ${counted(flagged[step], "row")}, with ${counted(falseAlarms[step], "false alarm")}.`,
    ),
    element("pre", element("kbd", shellLine(["--threshold", `${label}=${threshold}`]))),
  ];
}

function thresholdChart(thresholds: readonly number[], curve: ThresholdCurve, step: number, width: number): Element {
  const series = (values: ThresholdCurve["recall"], colour: string, strokeDasharray?: string) => [
    line(values, { x: (_, at) => at, y: (value) => value, stroke: colour, strokeWidth: 2, strokeDasharray }),
    dot([values[step]], { x: () => step, y: (value) => value, fill: colour, r: 4.5 }),
  ];
  const ticks = width < 420 ? [0, 0.01, 0.25, 0.5, 0.75, 0.99] : [0, 0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99];
  return plot({
    width,
    height: 240,
    ...MARGINS,
    marginTop: 10,
    marginBottom: 24,
    style: STYLE,
    x: {
      domain: [0, thresholds.length - 1],
      label: null,
      ticks: ticks.map((tick) => thresholds.indexOf(tick)),
      tickFormat: (at: number) => String(thresholds[at]),
    },
    y: { domain: [0, 1], label: null, grid: true, ticks: 5 },
    marks: [
      ruleX([step], { stroke: COLOURS.muted }),
      series(curve.precision, COLOURS.ink),
      series(curve.recall, COLOURS.accent, "6 3"),
    ],
  });
}
