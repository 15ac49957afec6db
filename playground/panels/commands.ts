// The commands that do what the page has done.

import { asArguments } from "../../src/cli/shared/words.js";
import { shellLine } from "../../src/report/escape.js";
import { make } from "../dom.js";

export const MODEL_FILE = "model.json";

/** `start` is the command with any arguments that come before the data. */
export function commandFor(start: readonly string[], { name }: File, options: object): HTMLElement {
  const path = name.startsWith("-") ? `./${name}` : name;
  const words = ["bayesfold", ...start, path, ...asArguments(options)];
  const code = make("code", {}, ...words.flatMap((word) => [" ", make("span", {}, shellLine([word]))]).slice(1));
  const button = make("button", { type: "button", ariaLabel: `Copy the ${start[0]} command` }, "Copy");
  button.onclick = async () => {
    button.textContent = await copy(code);
  };
  return make("div", { className: "command" }, code, button);
}

/** Returns the button's new text. A page that may not use the clipboard selects the text instead. */
async function copy(code: HTMLElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    return "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    return "Selected";
  }
}
