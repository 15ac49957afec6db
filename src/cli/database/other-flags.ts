import type { Command } from "commander";
import { fail } from "../../errors.js";
import type { Flags } from "../flags.js";
import { asFlag } from "../remedies.js";

/** Refuses by name every flag that was given and is not among those that apply in a database. */
export function refuseFlags(command: Command, applicable: readonly (keyof Flags)[]): void {
  const allowed = new Set<string>(["database", ...applicable]);
  const others = Object.entries(command.opts())
    .filter(([option]) => !allowed.has(option) && command.getOptionValueSource(option) === "cli")
    .map(([option, value]) => asFlag({ option, value: value !== false }));
  if (others.length > 0) fail("INVALID_OPTION", `${others.join(", ")} cannot go with --database.`);
}
