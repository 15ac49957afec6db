// Whether a column can hold class labels, judged from its first cells.

import { fail, show, showSome } from "../../errors.js";
import type { Cell } from "../../io/columns/cells.js";
import type { OpenFile } from "../../io/columns/schema.js";
import { advice, option } from "../../messages.js";

/** How many different values a column starts with, and what it looks like if not labels. */
function judge({ schema }: OpenFile, name: string): { distinct: number; unfit: string | undefined } {
  const role = schema.role(name);
  const isGap = (cell: Cell): boolean =>
    role === "categorical" ? schema.reader.word(cell, role) === null : schema.reader.isGap(cell);
  const filled = [...schema.sample(name)].filter(([cell]) => !isGap(cell));
  const distinct = filled.length;
  const cells = filled.reduce((sum, [, count]) => sum + count, 0);
  const fractional = role === "number" && filled.some(([cell]) => (schema.reader.number(cell) ?? 0) % 1 !== 0);
  const varied = distinct > (fractional ? 10 : 100) || (distinct > (fractional ? 2 : 20) && 3 * distinct > cells);
  const looks = {
    number: varied && "a measurement",
    text: (varied || 2 * distinct > cells) && "free text",
    identifier: "an identifier",
    categorical: false,
    skip: false,
  } as const;
  return { distinct, unfit: (role && looks[role]) || undefined };
}

/** The columns most like labels, best first. */
export function likelyTargets(file: OpenFile, names: readonly string[]): string[] {
  const rank = (name: string, distinct: number): number =>
    (/class|label|target|species|category|outcome/i.test(name) ? 0 : 2000) +
    (file.schema.role(name) === "number" ? 1000 : 0) +
    distinct;
  return names
    .map((name) => ({ name, ...judge(file, name) }))
    .filter(({ distinct, unfit }) => !unfit && distinct > 1)
    .sort((a, b) => rank(a.name, a.distinct) - rank(b.name, b.distinct))
    .map(({ name }) => name);
}

/** The last of `names`, unless it plainly holds no labels. */
export function defaultTarget(file: OpenFile, names: readonly string[]): string {
  const last =
    names.findLast((name) => !file.late?.includes(name) && !file.index?.includes(name)) ??
    fail("INVALID_OPTION", "No column is left to be the target. Ignore fewer.");
  const { unfit } = judge(file, last);
  if (!unfit) return last;
  const likely = likelyTargets(file, names).slice(0, 4);
  const problem = `${file.name}: the target defaults to the last column, ${show(last)}, but that looks like ${unfit}`;
  const hint = likely.length > 0 ? ` Likely: ${showSome(likely)}.` : "";
  return fail("INVALID_OPTION", advice`${problem}. Name the column of labels with ${option("target")}.${hint}`);
}
