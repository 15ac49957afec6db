import type { Report, ReportData } from "../report.js";
import { element } from "./dom.js";
import { blendSection } from "./sections/blend.js";
import { classesSection } from "./sections/classes.js";
import { confusionSection, confusionsSection } from "./sections/confusion.js";
import { featuresSection } from "./sections/features.js";
import { foldsSection } from "./sections/folds.js";
import { mistakesSection } from "./sections/mistakes.js";
import { reliabilitySection } from "./sections/reliability.js";
import { rocSection } from "./sections/roc.js";
import { runSection } from "./sections/run.js";
import { summarySection } from "./sections/summary.js";
import { thresholdSection } from "./sections/threshold.js";
import { tuningSection } from "./sections/tuning.js";
import { styleSheet } from "./style.js";

/** Draws a report as an element to put in a page. It brings its own styles, and follows the width that it is given. */
export function renderReport(report: Report): HTMLElement {
  const data = report as ReportData;
  const { title, warnings } = data;
  return element(
    "article.bayesfold-report",
    element("style", styleSheet()),
    element("h1", title),
    summarySection(data),
    warnings.length > 0 && element("ul.warnings", ...warnings.map((warning) => element("li", warning))),
    tuningSection(data),
    element(
      "div.cards",
      confusionSection(data),
      confusionsSection(data),
      foldsSection(data),
      rocSection(data),
      reliabilitySection(data),
      classesSection(data),
    ),
    thresholdSection(data),
    blendSection(data),
    featuresSection(data),
    mistakesSection(data),
    runSection(data),
  );
}
