// A result, as text, JSON or a page. What only people read is loaded only for them.

import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { AnyModel } from "../models/estimator.js";
import { datasetFacts } from "../report/facts.js";
import { type Fact, settingsFacts } from "../report/format.js";
import { reportPage } from "../report/html.js";
import { type ReportData, reportData } from "../report/report.js";
import type { OutOfFold, Validation } from "../validation/result.js";
import type { Dataset } from "../workflows/dataset/dataset.js";
import type { Flags } from "./flags.js";
import { writeFile } from "./output.js";
import { withFlags } from "./remedies.js";
import { print, printJson, styles, warn } from "./terminal.js";

/** Adds what the reading of the file has to say. */
export function withReading<Result extends Pick<Validation, "settings" | "warnings">>(
  result: Result,
  dataset: Dataset,
): Result {
  return {
    ...result,
    settings: { ...result.settings, ...dataset.settings() },
    warnings: [...dataset.warnings().map(withFlags), ...result.warnings],
  };
}

function factsOf(result: Validation, dataset: Dataset): Fact[] {
  return [...datasetFacts(dataset, result.classes.length), ...settingsFacts(result.settings)];
}

export async function printValidation(result: Validation, dataset: Dataset, flags: Flags): Promise<void> {
  warn(result.warnings);
  if (flags.json) return printJson(result);
  const { validationText } = await import("../report/text/validation.js");
  return print(validationText(result, factsOf(result, dataset), styles()));
}

export function reportOn(result: Validation, outOfFold: OutOfFold, dataset: Dataset, model: AnyModel): ReportData {
  const quoted = (word: string): string =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return {
    ...reportData({ ...result, outOfFold }, { model, title: basename(dataset.file.name) }),
    facts: factsOf(result, dataset),
    command: ["bayesfold", ...process.argv.slice(2).map(quoted)].join(" "),
  };
}

export async function writeReport(path: string, report: ReportData): Promise<void> {
  const script = await readFile(new URL("./report-page.js", import.meta.url), "utf8");
  return writeFile(path, (write) => write(reportPage(report, script)));
}
