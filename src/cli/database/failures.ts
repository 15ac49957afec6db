// A driver's errors, as the command words them. The cause is not kept, since it may hold a password.

import { BayesfoldError, fail } from "../../errors.js";
import { ConnectionLost } from "./connection.js";
import type { Engine } from "./engines.js";
import { withoutPasswords } from "./passwords.js";

const MOST_CHARACTERS = 600;
/** An excerpt of the query, which the user did not write, or Spark's plan or stack. */
const DETAILS = /\n\s*(?:LINE \d+:|== SQL|at [\w.$]+\(|Driver stacktrace).*|;\n.*/s;
/** Java's classes, and the retries of a task, which Spark lists before it says what is wrong. */
const PREAMBLE = /^.*\b(?:[a-z]+\.)+\w*(?:Exception|Error): (?:Error running query: )?/;

function reasonOf(error: Error): string {
  // A host with several addresses fails once for each.
  const { message } = error instanceof AggregateError ? (error.errors[0] as Error) : error;
  const reason = withoutPasswords(message.replace(DETAILS, "")).replace(PREAMBLE, "").replace(/\s+/g, " ").trim();
  return reason.length > MOST_CHARACTERS
    ? `${reason.slice(0, MOST_CHARACTERS)}...`
    : reason.replace(/(?<![.?!])$/, ".");
}

export function failToConnect({ name, driver }: Engine, error: NodeJS.ErrnoException): never {
  if (error instanceof BayesfoldError) throw error;
  if (error.code === "ERR_MODULE_NOT_FOUND") {
    fail("DATABASE_FAILED", `${name} needs the package ${driver}. Install it beside bayesfold: npm install ${driver}`);
  }
  if (error.code === "ERR_INVALID_URL" || error instanceof URIError) {
    fail("INVALID_OPTION", "--database is not a valid URL. Check its host and port, and write % as %25.");
  }
  return fail("DATABASE_FAILED", `Cannot connect to ${name}: ${reasonOf(error)}`);
}

export function failQuery({ name }: Engine, error: Error): never {
  const problem = error instanceof ConnectionLost ? `The connection to ${name} was lost` : `A query failed in ${name}`;
  return fail("DATABASE_FAILED", `${problem}: ${reasonOf(error)}`);
}
