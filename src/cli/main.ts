#!/usr/bin/env node
import { CommanderError } from "commander";
import { BayesfoldError } from "../errors.js";
import { createProgram } from "./program.js";
import { withFlags } from "./remedies.js";
import { notify } from "./terminal.js";

const BAD_DATA = 1;
const BAD_USAGE = 2;

function exitCodeFor(error: unknown): number {
  // Commander has already said what is wrong.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  if (!(error instanceof BayesfoldError)) throw error;
  notify(`error: ${withFlags(error.parts)}`);
  return error.code === "INVALID_OPTION" ? BAD_USAGE : BAD_DATA;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code !== "EPIPE") notify(`error: Cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : BAD_DATA);
});
process.stderr.on("error", () => {});

createProgram()
  .parseAsync()
  .catch((error) => {
    process.exitCode = exitCodeFor(error);
  });
