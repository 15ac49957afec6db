import { getSystemErrorMap } from "node:util";
import { fail } from "../errors.js";

/** Turns the system's refusal into a message. */
export function refusal(verb: string, path: string): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    const reason = cause.code === "EISDIR" ? "it is a folder" : getSystemErrorMap().get(cause.errno ?? 0)?.[1];
    return fail("INVALID_FILE", `Cannot ${verb} ${path}: ${reason ?? cause.message}.`, cause);
  };
}
