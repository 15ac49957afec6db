// The commands that do what the page has done.

import { flagName, joinRename } from "../../src/cli/shared/words.js";
import { shellLine } from "../../src/report/escape.js";
import { make } from "../dom.js";

export const MODEL_FILE = "model.json";

/** A workflow's option as the command's words. */
function wordsFor([option, value]: [string, unknown]): string[] {
  const name = flagName(option);
  if (typeof value === "boolean") return [value ? `--${name}` : `--no-${name}`];
  return valuesOf(option, value).flatMap((each) => [`--${name}`, each]);
}

function valuesOf(option: string, value: unknown): string[] {
  if (value instanceof Map)
    return Array.from(value, ([key, to]) => (option === "label" ? joinRename(key, to) : `${key}=${to}`));
  // A tab would not survive being pasted into a terminal.
  return [value === "\t" ? "tab" : String(value)];
}

/** `start` is the command with any arguments that come before the data. */
export function commandFor(start: readonly string[], { name }: File, options: object): HTMLElement {
  const path = name.startsWith("-") ? `./${name}` : name;
  const words = ["bayesfold", ...start, path, ...Object.entries(options).flatMap(wordsFor)];
  const code = make("code", {}, ...words.flatMap((word) => [" ", make("span", {}, shellLine([word]))]).slice(1));
  const button = make("button", { type: "button", ariaLabel: `Copy the ${start[0]} command` }, "Copy");
  button.onclick = async () => {
    button.textContent = await copy(code);
  };
  return make("div", { className: "command" }, code, button);
}

/** Says what it did. A page that may not use the clipboard selects the text instead. */
async function copy(code: HTMLElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    return "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    return "Selected";
  }
}
