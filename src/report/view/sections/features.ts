import type { ReportData } from "../../report.js";
import { type Child, card, chart, element } from "../dom.js";
import { featureChart } from "../feature-charts.js";

const FEATURE_NOTES = {
  normal: "mean, ± 1 and 2 deviations",
  categories: "share of each class",
  bins: "share of each class",
  terms: "share of each class's counts",
};

export function featuresSection({ features }: ReportData): Child {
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
