// What renaming does to a model's classes, and to the settings that name or list them.

import { isLabel, type Label } from "../../data/labels.js";
import { fail, show, showSome } from "../../errors.js";
import { checkOption, type Rule } from "../../options.js";
import { isBuiltIn } from "../../realms.js";
import { classNamer, type Decision, overridden } from "../decision.js";
import { checkPriorCount } from "../priors.js";
import type { ModelSpec, Settings } from "../spec.js";
import { groupsOf } from "./regroup.js";

/** Pairs of a class and its new label. */
export type Renames<From extends Label, To extends Label> = readonly (readonly [From, To])[] | ReadonlyMap<From, To>;

const pairs: Rule = {
  expected: 'a list of pairs of labels, such as [["junk", "spam"]]',
  accepts: (value) =>
    (Array.isArray(value) || isBuiltIn(value, "Map")) &&
    [...value].every((pair) => Array.isArray(pair) && pair.length === 2 && [...pair].every(isLabel)),
};

/**
 * Each class's new label. The renames apply all at once, so two classes may swap theirs.
 * @internal
 */
export function newLabels(labels: readonly Label[], renames: Renames<Label, Label>): Label[] {
  checkOption("renames", renames, pairs);
  const known = new Set(labels);
  const given = new Map<Label, Label>();
  for (const [from, to] of renames) {
    if (!known.has(from)) {
      fail("INVALID_OPTION", `There is no class ${show(from)} to rename. The classes are ${showSome(labels, 12)}.`);
    }
    if ((given.get(from) ?? to) !== to) {
      fail("INVALID_OPTION", `The class ${show(from)} is renamed both ${show(given.get(from))} and ${show(to)}.`);
    }
    given.set(from, to === 0 ? 0 : to); // -0 is 0
  }
  const names = labels.map((label) => given.get(label) ?? label);
  const other = names.find((name) => typeof name !== typeof names[0]);
  if (other === undefined) return names;
  const problem = `The labels ${show(names[0])} and ${show(other)} would differ in type.`;
  return fail("INVALID_OPTION", `${problem} Keep the type, or rename every class.`);
}

/**
 * The lists of priors, in the new order of the classes. Those of classes that join add up.
 * @internal
 */
export function renamedPriors(spec: ModelSpec, names: readonly Label[]): Settings {
  const { labels, positions } = groupsOf(names);
  const lists = ["priors", "classPrior"].filter((option) => Array.isArray(spec.settings[option]));
  return Object.fromEntries(
    lists.map((option) => {
      const priors = spec.settings[option] as number[];
      // While some classes are yet to come, nothing says which prior is whose.
      checkPriorCount({ ...spec, priors }, names.length, "in all");
      const sums = labels.map(() => 0);
      for (const [c, prior] of priors.entries()) sums[positions[c]] += prior;
      return [option, sums];
    }),
  );
}

/**
 * A threshold follows its class. One whose class is yet to come stays as it is.
 * @internal
 */
export function renamedDecision(
  decision: Decision | undefined,
  labels: readonly Label[],
  names: readonly Label[],
): Decision | undefined {
  if (!decision?.threshold) return decision;
  const { label, probability } = decision.threshold;
  const c = classNamer(labels)(label);
  return c === undefined ? decision : overridden(decision, { threshold: new Map([[names[c], probability]]) });
}
