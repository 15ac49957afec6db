// The command's wording of remedies: as flags.

import { show } from "../errors.js";
import { type Message, type Remedy, worded } from "../messages.js";
import { flagName } from "./shared/words.js";

export function asFlag({ option, value }: Remedy): string {
  const name = flagName(option);
  if (value === undefined || value === true) return `--${name}`;
  if (value === false) return `--no-${name}`;
  if (typeof value !== "object") return `--${name} ${quoted(String(value))}`;
  if (Array.isArray(value)) return `--${name} ${value.map(quoted).join(",")}`;
  return Object.entries(value)
    .map(([key, field]) => `--${name} ${quoted(key)}=${quoted(field)}`)
    .join(" ");
}

export function withFlags(message: Message): string {
  return worded(message, asFlag);
}

function quoted(word: string): string {
  return /^\w[\w.-]*$/.test(word) ? word : show(word);
}
