// A message keeps the options that it suggests as data, apart from its text. The library words them as options, the
// command as flags and a page as controls, and none of them has to search text that may be a user's own.

/** An option that may cure an error, and the value to give it. It has no value where only the user can know one. */
export interface Remedy {
  readonly option: string;
  readonly value?: string | number | boolean | readonly string[] | Readonly<Record<string, string>>;
}

/** Text, or text with remedies in it. It is plain data, so it may cross between threads. */
export type Message = string | readonly (string | Remedy)[];

/** How one kind of user would write a remedy. */
export type Wording = (remedy: Remedy) => string;

/** @internal */
export function option(name: string, value?: Remedy["value"]): Remedy {
  return value === undefined ? { option: name } : { option: name, value };
}

/**
 * A template that takes remedies and other messages: advice`${file}: ${problem} Pass ${option("header", false)}.`
 * @internal
 */
export function advice(texts: TemplateStringsArray, ...values: (Message | Remedy | number)[]): Message {
  const inserts = values.map((value) => (typeof value === "number" ? String(value) : value));
  return texts.flatMap((text, i) => [text, inserts[i] ?? []].flat()).filter((part) => part !== "");
}

/**
 * The message as a string, by default for a user of the library.
 * @internal
 */
export function worded(message: Message, wording: Wording = asOption): string {
  if (typeof message === "string") return message;
  return message.map((part) => (typeof part === "string" ? part : wording(part))).join("");
}

function asOption({ option, value }: Remedy): string {
  return value === undefined ? `\`${option}\`` : `\`${option}: ${literal(value)}\``;
}

function literal(value: Remedy["value"]): string {
  if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
  const key = (name: string): string => (/^[a-z]\w*$/i.test(name) ? name : literal(name));
  const fields = Object.entries(value).map(([name, field]) => `${key(name)}: ${literal(field)}`);
  return `{ ${fields.join(", ")} }`;
}
