// A result, as text, JSON or a page. What only people read is loaded only for them.

import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { shellLine } from "../report/escape.js";
import { validationFacts } from "../report/facts.js";
import type { Fact } from "../report/format.js";
import { reportPage } from "../report/html.js";
import { type ReportData, reportData } from "../report/report.js";
import type { ValidationResult } from "../workflows/results.js";
import type { Flags } from "./flags.js";
import { writeFile } from "./output.js";
import { print, printJson, styles, warn } from "./terminal.js";

export async function printValidation(result: ValidationResult, flags: Flags, origin?: Fact): Promise<void> {
  warn(result.warnings);
  const { dataset, outOfFold, model, mistakes, tally, profile, ...validation } = result;
  if (flags.json) return printJson(validation);
  const { validationText } = await import("../report/text/validation.js");
  await print(validationText(validation, validationFacts(result, origin), styles()));
}

export async function writeReport(path: string, result: ValidationResult, extras?: Partial<ReportData>): Promise<void> {
  const command = shellLine(["bayesfold", ...process.argv.slice(2)]);
  const report = { ...reportData(result, { title: basename(result.dataset.name) }), command, ...extras };
  const script = await readFile(new URL("./report-page.js", import.meta.url), "utf8");
  await writeFile(path, (write) => write(reportPage(report, script)));
}
