// How options are written on a command line.

/** The options whose flag is not their own name in kebab case. */
const FLAG_NAMES: Readonly<Record<string, string>> = { types: "type", onPredictions: "predictions" };

export function flagName(option: string): string {
  return FLAG_NAMES[option] ?? option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** OLD=NEW. Labels such as <=50K hold the sign too, so one that ends a comparison comes second. A backslash rules one out. */
export function splitRename(text: string): [from: string, to: string] | undefined {
  const sign = /(?<=[^<>!\\])=/.exec(text) ?? /(?<=[^\\])=/.exec(text);
  if (!sign) return undefined;
  const [from, to] = [text.slice(0, sign.index), text.slice(sign.index + 1)].map((side) => side.replaceAll("\\=", "="));
  return [from, to];
}

/** What `splitRename` takes apart. */
export function joinRename(from: string, to: string): string {
  return [from, to].map((side) => side.replaceAll("=", "\\=")).join("=");
}
