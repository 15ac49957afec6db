// The score in brief, which a phone shows first, and the report.

import { type Report, renderReport } from "bayesfold/report";
import { describeInterval, fixed } from "../../src/report/format.js";
import { reportPage } from "../../src/report/html.js";
import { byId, download, make, setStale } from "../dom.js";
import type { Validated } from "../worker/jobs.js";

const button = byId<HTMLButtonElement>("download-report");

export function showResult({ report, accuracy, baseline }: Validated): void {
  const interval = accuracy.interval ? ` (95% interval: ${describeInterval(accuracy.interval)})` : "";
  byId("outcome").replaceChildren(
    make("p", { className: "hint" }, report.title),
    make("p", {}, make("strong", {}, fixed(accuracy.mean)), ` accuracy${interval}`),
    make(
      "p",
      { className: "hint" },
      "Always predicting ",
      make("bdi", {}, String(baseline.label)),
      ` gives ${fixed(baseline.accuracy)}.`,
    ),
  );
  byId("report").replaceChildren(renderReport(report));
  setStale(false, "outcome", "report");
  button.disabled = false;
  button.onclick = () => downloadReport(report);
}

/** Dims the result of earlier settings. */
export function awaitResult(): void {
  setStale(true, "outcome", "report");
  button.disabled = true;
  byId("again").hidden = true;
}

/** Takes away the result of earlier settings, and says why there is none. */
export function clearResult(why: string, offersRerun = false): void {
  byId("outcome").replaceChildren(make("p", {}, why));
  byId("report").replaceChildren();
  setStale(false, "outcome");
  byId("again").hidden = !offersRerun;
}

async function downloadReport(report: Report): Promise<void> {
  const { default: script } = await import("../../dist/report-page.js?raw");
  download("report.html", new Blob([reportPage(report as never, script)], { type: "text/html" }));
}
