#!/usr/bin/env node
import { CommanderError } from "commander";
import { BayesfoldError } from "../errors.js";
import { withoutPasswords } from "./database/passwords.js";
import { createProgram } from "./program.js";
import { withFlags } from "./remedies.js";
import { notify, print } from "./terminal.js";

const BAD_DATA = 1;
const BAD_USAGE = 2;

function exitCodeFor(error: unknown): number {
  // Commander has already said what is wrong.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  if (!(error instanceof BayesfoldError)) throw error;
  notify(`error: ${withoutPasswords(withFlags(error.parts))}`);
  return error.code === "INVALID_OPTION" ? BAD_USAGE : BAD_DATA;
}

// Whoever writes a result hears of its failure. A notice that cannot be written has nowhere else to go.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

let help = "";
createProgram((text) => {
  help += text;
})
  .parseAsync()
  .finally(() => help && print(help))
  .catch((error) => {
    process.exitCode = exitCodeFor(error);
  });
