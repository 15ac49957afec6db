import { groupsOf } from "../../../data/take.js";

/** In one CASE. */
const BRANCHES = 8;

export interface Branch {
  /** A condition that implies those of all later branches. */
  readonly upTo: string;
  readonly result: string;
}

/** The result of the first branch whose condition holds, in a logarithmic number of comparisons. */
export function search(branches: readonly Branch[]): string {
  if (branches.length <= BRANCHES) {
    return `CASE ${branches.map(({ upTo, result }) => `WHEN ${upTo} THEN ${result}`).join(" ")} END`;
  }
  return search(
    groupsOf(branches, BRANCHES).map((group) => ({ upTo: group[group.length - 1].upTo, result: search(group) })),
  );
}
