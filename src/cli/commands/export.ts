import { isatty } from "node:tty";
import { fail, show, showSome } from "../../errors.js";
import type { TrainingSource } from "../../io/columns/names.js";
import { isPercent } from "../../io/columns/units.js";
import type { AnyModel } from "../../models/estimator.js";
import type { DialectName } from "../../targets/sql/dialects/dialects.js";
import { deciding } from "../../workflows/decisions.js";
import type { Flags } from "../flags.js";
import { readModel } from "../input.js";
import { checkOutputs, writeFile } from "../output.js";
import { descriptorOf } from "../streams.js";
import { notify, warn } from "../terminal.js";

interface ExportFlags extends Flags {
  readonly to: "js" | "onnx" | DialectName;
  readonly from?: string;
  readonly precision?: "float32" | "float64";
}

export async function exportModel(path: string, flags: ExportFlags): Promise<void> {
  const { to, from, precision, output = "-" } = flags;
  const isSql = to !== "js" && to !== "onnx";
  if (!isSql && from !== undefined) fail("INVALID_OPTION", `--from does not apply to --to ${to}.`);
  if (to !== "onnx" && precision) fail("INVALID_OPTION", `--precision does not apply to --to ${to}.`);
  const descriptor = await descriptorOf(output);
  if (to === "onnx" && descriptor !== undefined && isatty(descriptor)) {
    fail("INVALID_OPTION", "An ONNX file is not for a terminal. Name a file with -o.");
  }
  await checkOutputs(flags, path);
  const model = deciding(await readModel(path), flags);
  const { content, warnings } = await (isSql
    ? asSql(model, to, flags)
    : { js: asJavaScript, onnx: asOnnx }[to](model, flags));
  await writeFile(output, (write) => write(content));
  warn(isSql ? warnings : [...warnings, ...unitWarnings(model)]);
  if (descriptor === undefined) notify(`Saved ${output}: a ${model.spec.name} for ${to}.`);
}

interface Exported {
  readonly content: string | Uint8Array;
  readonly warnings: readonly string[];
}

async function asJavaScript(model: AnyModel): Promise<Exported> {
  const { toJavaScript } = await import("../../targets/js/index.js");
  return { content: toJavaScript(model), warnings: [] };
}

async function asOnnx(model: AnyModel, { precision }: ExportFlags): Promise<Exported> {
  const { toOnnx } = await import("../../targets/onnx/index.js");
  const { tooFineForFloat32 } = await import("../../targets/onnx/precision.js");
  const { parametersOf } = await import("../../targets/parameters.js");
  const content = toOnnx(model, { precision });
  const fine = precision === "float64" ? [] : tooFineForFloat32(parametersOf(model));
  const remedy = precision ? "Pass --precision float64." : "So the inputs and the probabilities are float64.";
  return { content, warnings: fine.length > 0 ? [`Float32 has too few digits for ${showSome(fine)}. ${remedy}`] : [] };
}

async function asSql(model: AnyModel, dialect: DialectName, { from = "data" }: ExportFlags): Promise<Exported> {
  const { toSql } = await import("../../targets/sql/export/to-sql.js");
  return { content: `${toSql(model, { dialect, from })}\n`, warnings: [] };
}

/** A module and ONNX take numbers, and no text of one. Only these columns' numbers differ from what their cells show. */
function unitWarnings({ source }: AnyModel): string[] {
  const { units = {}, clocks = [] } = (source ?? {}) as Partial<TrainingSource>;
  const percents = Object.keys(units).filter((name) => isPercent(units[name]));
  return [
    ...percents.map((name) => `Column ${show(name)} had percent signs. Give the export 8% as 0.08.`),
    ...clocks.map((name) => `Column ${show(name)} had times. Give the export seconds, with 1:30:00 as 5400.`),
  ];
}
