import { counted, fail, show, showSome } from "../../errors.js";
import { describeSource, type Fact, settingsFacts } from "../../report/format.js";
import { inspectModel } from "../../report/inspection.js";
import { inspect as inspectData } from "../../workflows/inspect.js";
import type { Flags } from "../flags.js";
import { openData, readModel, readRange, sizeOf } from "../input.js";
import { print, printJson, styles, warn } from "../terminal.js";

/** A model's `format` comes first, unless a tool has sorted its keys. */
const PEEK_BYTES = 2 ** 20;

export async function inspect(path: string, flags: Flags): Promise<void> {
  const size = await sizeOf(path);
  const start = size ? new TextDecoder().decode(await readRange(path, 0, Math.min(size, PEEK_BYTES))) : "";
  const isModel = /^\s*\{/.test(start) && /"format"\s*:\s*"bayesfold-model"/.test(start);
  return isModel ? showModel(path, flags) : showData(path, flags);
}

async function showModel(path: string, flags: Flags): Promise<void> {
  const foreign = (["target", "label", "weight"] as const).find((name) => flags[name] !== undefined);
  if (foreign) fail("INVALID_OPTION", `--${foreign} is for data, but ${path} is a model.`);
  const inspection = inspectModel(await readModel(path));
  if (flags.json) return printJson(inspection);
  const facts: Fact[] = settingsFacts({ ...inspection });
  if (inspection.target !== null) facts.push(["Target", `column ${show(inspection.target)}`]);
  const { modelText } = await import("../../report/text/inspection.js");
  await print(modelText(inspection, facts, styles()));
}

async function showData(path: string, flags: Flags): Promise<void> {
  const { source, options } = await openData(path, flags);
  const inspection = await inspectData(source, options);
  const { name, rows, columns, sparse, warnings, read, target, likelyTargets } = inspection;
  warn(warnings);
  if (flags.json) return printJson({ rows, columns, sparse, warnings, read });
  const facts: Fact[] = [
    ["Data", `${name}, ${counted(rows, "row")}`],
    ["Read as", describeSource(read)],
    [
      "Targets",
      likelyTargets.length > 0 ? `likely ${showSome(likelyTargets.slice(0, 4))}` : "no column looks like labels",
    ],
  ];
  if (target !== undefined) facts.push(["Bits", `what a column says of column ${show(target)}, beyond chance`]);
  if (sparse)
    facts.push(["Features", `${counted(sparse.columns, "sparse column")}, ${counted(sparse.values, "value")}`]);
  const { dataText } = await import("../../report/text/inspection.js");
  await print(dataText(inspection, facts, styles()));
}
