import { readOptions } from "../options.js";
import { Input } from "./dataset/input.js";
import { givenRoles } from "./dataset/roles.js";
import { summarize, summarizeSparse } from "./dataset/summary.js";
import { likelyTargets } from "./dataset/target.js";
import type { InspectOptions, Source } from "./options.js";
import type { Inspection } from "./results.js";
import { sourceRules, typeRules } from "./rules.js";

/** Says how a source is read and sums up each column, in memory that does not grow with the rows. */
export async function inspect(source: Source, given: InspectOptions = {}): Promise<Inspection> {
  const options = readOptions("inspect", given, { ...typeRules, ...sourceRules }, {});
  const input = new Input(source, given);
  const { file, targets } = await input.open((file) => ({
    file,
    targets: likelyTargets(file, givenRoles(file, options).features),
  }));
  const { rows, columns, warnings } = await summarize(file);
  const { notes: _, ...read } = file.source;
  const { name, names } = file;
  const sparse = file.sparse && { sparse: summarizeSparse(file.sparse) };
  return {
    name,
    rows,
    read,
    names: [...names],
    columns,
    ...sparse,
    likelyTargets: targets,
    warnings: input.word(warnings),
  };
}
