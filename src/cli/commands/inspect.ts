import { counted, show, showSome } from "../../errors.js";
import { describeSource, type Fact, settingsFacts } from "../../report/format.js";
import { inspectModel } from "../../report/inspection.js";
import { givenRoles } from "../../workflows/dataset/roles.js";
import { censusOf } from "../../workflows/dataset/summary.js";
import { likelyTargets } from "../../workflows/dataset/target.js";
import type { Flags } from "../flags.js";
import { DataFile, readModel, readRange } from "../input.js";
import { withFlags } from "../remedies.js";
import { print, printJson, styles, warn } from "../terminal.js";

/** A model's `format` comes first, unless a tool has sorted its keys. */
const PEEK_BYTES = 2 ** 20;

export async function inspect(path: string, flags: Flags): Promise<void> {
  const data = await DataFile.at(path, flags);
  const start = data.size ? new TextDecoder().decode(await readRange(path, 0, Math.min(data.size, PEEK_BYTES))) : "";
  const isModel = /^\s*\{/.test(start) && /"format"\s*:\s*"bayesfold-model"/.test(start);
  return isModel ? showModel(path, flags) : showData(data, flags);
}

async function showModel(path: string, flags: Flags): Promise<void> {
  const inspection = inspectModel(await readModel(path));
  if (flags.json) return printJson(inspection);
  const facts: Fact[] = settingsFacts({ ...inspection });
  if (inspection.target !== null) facts.push(["Target", `column ${show(inspection.target)}`]);
  const { modelText } = await import("../../report/text/inspection.js");
  return print(modelText(inspection, facts, styles()));
}

async function showData(data: DataFile, flags: Flags): Promise<void> {
  const file = await data.open();
  const targets = likelyTargets(file, givenRoles(file, flags).features).slice(0, 4);
  const census = await censusOf(file);
  const { notes: _, ...read } = file.source;
  warn(census.warnings);
  if (flags.json) return printJson({ ...census, warnings: census.warnings.map(withFlags), read });
  const facts: Fact[] = [
    ["Data", `${file.name}, ${counted(census.rows, "row")}`],
    ["Read as", describeSource(file.source)],
    ["Targets", targets.length > 0 ? `likely ${showSome(targets)}` : "no column looks like labels"],
  ];
  const { censusText } = await import("../../report/text/inspection.js");
  return print(censusText(census, file.names, facts, styles()));
}
