// Which columns could hold class labels, judged from their names, their places and their first cells.

import { fail, show, showSome } from "../../errors.js";
import type { Cell } from "../../io/columns/cells.js";
import type { OpenFile } from "../../io/columns/schema.js";
import { advice, type Message, option } from "../../messages.js";

/** Names are matched by their words, so that `Pclass` is no class. The first pattern that matches gives its points. */
const NAME_POINTS: readonly [RegExp, number][] = [
  [/^(class|y)$|\b(target|labels?|outcome)$/, 8],
  [/\b(comments?|notes?|remarks?|description|reason|name|id|date|year|month|day|age|sex|gender|city|country)$/, -2],
  [/\b(survived|died|churn(ed)?|exited|attrition|default(ed)?|fraud|spam|approved|converted|clicked|purchased)\b/, 5],
  [/^(species|variety|diagnosis|disease|sentiment|intent|quality|result|response|decision|income)$/, 5],
  [/\b(class|category|status|type)$/, 2],
];

/** A lead of this many points takes a telling name, or several lesser signs together. */
const FAR_LIKELIER = 3.5;

/** A sample of this many rows may be only the start of its file. */
const LONG_SAMPLE = 100;

interface Candidate {
  readonly name: string;
  readonly distinct: number;
  readonly isNumber: boolean;
  readonly isText: boolean;
  /** Those that are filled. */
  readonly cells: number;
  /** What it looks like, if not labels. */
  readonly unfit: string | undefined;
}

function judge({ schema }: OpenFile, name: string): Candidate {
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
    date: varied && "a date",
    identifier: "an identifier",
    categorical: false,
    skip: false,
  } as const;
  return {
    name,
    distinct,
    isNumber: role === "number",
    isText: role === "text",
    cells,
    unfit: (role && looks[role]) || undefined,
  };
}

function namePoints(name: string): number {
  const words = name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim()
    .toLowerCase();
  return NAME_POINTS.find(([pattern]) => pattern.test(words))?.[1] ?? 0;
}

/** Labels tend to be a few words or two numbers, to have no gaps, and to stand at one end of the table. */
function pointsOf(file: OpenFile, names: readonly string[]): Map<string, number> {
  const columns = names.map((name) => judge(file, name)).filter(({ unfit }) => unfit !== "an identifier");
  const rows = columns.reduce((most, { cells }) => Math.max(most, cells), 0);
  const worded = columns.filter(({ isNumber, unfit }) => !isNumber && !unfit);
  const points = (column: Candidate): number => {
    const { name, distinct, isNumber, isText, cells } = column;
    const signs: [boolean, number][] = [
      [column === columns.at(-1), 2],
      [column === columns[0], 1.5],
      [distinct === 2, 1],
      [!isNumber, worded.length === 1 ? 2.5 : 1],
      [distinct > (isNumber ? 10 : 30), isNumber ? -2 : -1],
      [isText, -4],
      [cells < rows, cells < 0.9 * rows ? -4 : -1],
    ];
    return signs.reduce((sum, [holds, worth]) => sum + (holds ? worth : 0), namePoints(name));
  };
  // A long file that is sorted by its labels starts with only one of them.
  const least = (column: Candidate): number => (rows >= LONG_SAMPLE && column === columns.at(-1) ? 1 : 2);
  const fit = columns.filter((column) => !column.unfit && column.distinct >= least(column));
  return new Map(fit.map((column) => [column.name, points(column)] as const).sort((a, b) => b[1] - a[1]));
}

/** The columns most like labels, best first. */
export function likelyTargets(file: OpenFile, names: readonly string[]): string[] {
  return [...pointsOf(file, names).keys()];
}

/** Refuses a list, or one of its items, as the target, since its other items would give the label away. */
export function refuseList({ name: file, lists = new Set() }: OpenFile, target: string): void {
  const list = [...lists].find((name) => target === name || target.startsWith(`${name}.`));
  if (list === undefined) return;
  const problem = `${file}: ${show(list)} is a list, but a row can have only one class`;
  fail("INVALID_DATA", advice`${problem}. Give each record one label, and name its key with ${option("target")}.`);
}

/** The last of `names`, unless it plainly holds no labels, and a warning if another is far likelier to. */
export function defaultTarget(file: OpenFile, names: readonly string[]): { target: string; doubt?: Message } {
  const target =
    names.findLast((name) => !file.late?.includes(name) && !file.index?.includes(name)) ??
    fail("INVALID_OPTION", "No column is left to be the target. Ignore fewer.");
  refuseList(file, target);
  const { unfit } = judge(file, target);
  const points = pointsOf(file, names);
  if (unfit) {
    const hint = points.size > 0 ? ` Likely: ${showSome([...points.keys()].slice(0, 4))}.` : "";
    const problem = `${file.name}: the target defaults to the last column, ${show(target)}, but that looks like ${unfit}`;
    fail("INVALID_OPTION", advice`${problem}. Name the column of labels with ${option("target")}.${hint}`);
  }
  const [[best, most] = [target, 0]] = points;
  if (most - (points.get(target) ?? 0) < FAR_LIKELIER) return { target };
  const problem = `The target defaults to the last column, ${show(target)}, but ${show(best)} looks more like the labels`;
  return { target, doubt: advice`${problem}. If so, pass ${option("target", best)}.` };
}
