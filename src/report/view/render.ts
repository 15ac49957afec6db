import type { Report, ReportData } from "../report.js";
import { element } from "./dom.js";
import { comparisonSection, curveSection, importanceSection } from "./sections/analysis.js";
import { blendSection } from "./sections/blend.js";
import { classesSection } from "./sections/classes.js";
import { confusionSection, confusionsSection } from "./sections/confusion.js";
import { featuresSection } from "./sections/features.js";
import { foldsSection } from "./sections/folds.js";
import { mistakesSection } from "./sections/mistakes.js";
import { reliabilitySection } from "./sections/reliability.js";
import { rocSection } from "./sections/roc.js";
import { runSection } from "./sections/run.js";
import { byline, summarySection } from "./sections/summary.js";
import { thresholdSection } from "./sections/threshold.js";
import { tuningSection } from "./sections/tuning.js";
import { styleSheet } from "./style.js";

/**
 * Draws a report as an element to put in a page. It brings its own styles, and follows the width that it is given.
 * Moving its threshold sends a `threshold` event that bubbles, whose `detail` has the `label` and the `probability`.
 */
export function renderReport(report: Report): HTMLElement {
  const data = report as ReportData;
  const { title, warnings } = data;
  return element(
    "article.bayesfold-report",
    element("style", styleSheet()),
    element("div", element("h1", title), byline(data)),
    warnings.length > 0 && element("ul.warnings", ...warnings.map((warning) => element("li", warning))),
    comparisonSection(data),
    summarySection(data),
    tuningSection(data),
    element(
      "div.cards",
      importanceSection(data),
      curveSection(data),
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
