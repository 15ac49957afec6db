import { counted } from "../../errors.js";
import { classRows, describeBlend, describeOptions, fixed, METRIC_NAMES } from "../format.js";
import type { Report, ReportData } from "../report.js";
import { confusionChart, foldChart, reliabilityChart, rocChart, tunedSettings, tuningChart } from "./charts.js";
import { type Child, chart, element, table } from "./dom.js";
import { featureChart } from "./feature-charts.js";
import { CSS } from "./style.js";

/** Draws a report as an element to put in a page. It brings its own styles, and follows the width that it is given. */
export function renderReport(report: Report): HTMLElement {
  const data = report as ReportData;
  const { title, facts, warnings, command } = data;
  return element(
    "article.bayesfold-report",
    element("style", CSS),
    element("h1", title),
    headline(data),
    warnings.length > 0 && element("ul.warnings", ...warnings.map((warning) => element("li", warning))),
    tuningCard(data),
    element("div.cards", ...performanceCards(data)),
    featuresCard(data),
    mistakesCard(data),
    card(
      "This run",
      undefined,
      element("dl.facts", ...facts.flatMap(([name, text]) => [element("dt", name), element("dd", text)])),
      command && element("pre", element("code", command)),
    ),
  );
}

function card(title: string, note: string | undefined, ...content: Child[]): HTMLElement {
  return element("section.card", element("h2", title), note && element("p.note", note), ...content);
}

function headline({ accuracy, baseline, metrics, foldCount, folds }: ReportData): HTMLElement {
  const bar = (name: string, value: number, kind: string): HTMLElement => {
    const fill = element(`span.${kind}`);
    fill.style.width = `${100 * value}%`;
    return element("div.bar", element("span", name), element("b", fixed(value)), element("span.track", fill));
  };
  const spread = folds.length > 1 ? ` ± ${fixed(accuracy.std)}` : "";
  const tiles = metrics.map(([name, value]) => element("div", element("dt", name), element("dd", fixed(value))));
  return element(
    "section.card.headline",
    element(
      "div",
      element("p.score", element("strong", fixed(accuracy.mean)), spread),
      element(
        "p.note",
        foldCount > 1 ? `Mean accuracy over ${counted(foldCount, "fold")}` : "Accuracy on the test rows",
      ),
      bar("This model", accuracy.mean, "model"),
      bar(`Baseline: always ${baseline.label}`, baseline.accuracy ?? 0, "baseline"),
    ),
    element("dl.metrics", ...tiles),
  );
}

function performanceCards(data: ReportData): Child[] {
  const { classes, classCount, folds, roc } = data;
  const some =
    classes.length < classCount ? ` Only the ${classes.length} largest of ${classCount} classes are shown.` : "";
  const drawn = (title: string, note: string, draw: (data: ReportData, width: number) => Element): HTMLElement =>
    card(
      title,
      note,
      chart(`${title}. ${note}`, (width) => draw(data, width)),
    );
  const confusion = drawn("Confusion", `Rows are actual classes, and columns predicted ones.${some}`, confusionChart);
  if (classes.length > 12) confusion.classList.add("wide");
  const [header, ...rows] = classRows(classes);
  const classCard = card("Classes", undefined, table(header, rows, [1, 2, 3, 4, 5, 6]));
  classCard.classList.add("broad");
  return [
    confusion,
    folds.length > 1 && drawn("Folds", "Each fold's accuracy, the mean, and the baseline (dashed).", foldChart),
    roc.some(({ length }) => length > 0) &&
      drawn("ROC", "Each class against the rest, over all predictions.", rocChart),
    drawn("Reliability", "Below the diagonal, the model is surer than it should be.", reliabilityChart),
    classCard,
  ];
}

function tuningCard({ tuning }: ReportData): Child {
  if (!tuning) return undefined;
  const { results, scoring, nestedScore, blend } = tuning;
  const unbiased =
    nestedScore === undefined ? "Pass --nested for an unbiased one." : `Nested, it is ${fixed(nestedScore)}.`;
  const ranking = results.slice(0, 5).map(({ params, score }) => [describeOptions(params), fixed(score)]);
  const curves = tunedSettings(results).map((name) =>
    chart(`${METRIC_NAMES[scoring]} against ${name}`, (width) => tuningChart(tuning, name, width)),
  );
  return card(
    "Tuning",
    `This page shows the best of ${counted(results.length, "candidate")}. The same folds chose it, so its score is optimistic. ${unbiased}`,
    blend && element("p", describeBlend(blend, fixed)),
    element("div.panels", ...curves, table(["Settings", METRIC_NAMES[scoring]], ranking, [1])),
  );
}

const FEATURE_NOTES = {
  normal: "mean, ± 1 and 2 deviations",
  categories: "share of each class",
  bins: "share of each class",
  terms: "share of each class's counts",
};

function featuresCard({ features }: ReportData): Child {
  if (!features?.list.length) return undefined;
  const panels = features.list.map((feature) =>
    element(
      "div",
      element("h3", /^\d+$/.test(feature.name) ? `Column ${feature.name}` : feature.name),
      element("p.note", `${feature.bits.toFixed(2)} bits; ${FEATURE_NOTES[feature.kind]}`),
      chart(`${feature.name} in each class`, (width) => featureChart(feature, features.classes, width)),
    ),
  );
  return card(
    "Most telling features",
    "Ranked by what each alone says about the class.",
    element("div.panels", ...panels),
  );
}

function mistakesCard({ mistakes }: ReportData): Child {
  const items = mistakes.map(({ row, where, actual, predicted, confidence, excerpt }) =>
    element(
      "li",
      element("b", actual),
      " taken for ",
      element("b", predicted),
      element("span.note", ` with probability ${fixed(confidence)}, ${where ?? `row ${row + 1}`}`),
      excerpt && element("p.excerpt", excerpt),
    ),
  );
  if (items.length === 0) return card("Most confident mistakes", "There were none.");
  return card(
    "Most confident mistakes",
    "If some labels are wrong, look here first.",
    element("ol.mistakes", ...items),
  );
}
