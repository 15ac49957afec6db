import { fail, show } from "./errors.js";

/** What an option accepts, and how a message says so. */
export interface Rule {
  readonly expected: string;
  accepts(value: unknown): boolean;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isList(value);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export const nonNegative: Rule = {
  expected: "a number from 0 to 1e100",
  accepts: (value) => typeof value === "number" && value >= 0 && value <= 1e100,
};

export const flag: Rule = { expected: "true or false", accepts: (value) => typeof value === "boolean" };

export const anyFunction: Rule = { expected: "a function", accepts: (value) => typeof value === "function" };

/** For data, which its reader checks and nobody copies. */
export const anything: Rule = { expected: "anything", accepts: () => true };

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): Rule {
  return {
    expected: `a whole number ${most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`}`,
    accepts: (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
  };
}

export function oneOf(...choices: readonly unknown[]): Rule {
  return { expected: `one of ${choices.map(show).join(", ")}`, accepts: (value) => choices.includes(value) };
}

export function oneOrList(rule: Rule): Rule {
  return {
    expected: `${rule.expected}, or an array of them`,
    accepts: (value) => (isList(value) ? Array.from(value).every(rule.accepts) : rule.accepts(value)),
  };
}

export function orNull(rule: Rule): Rule {
  return { ...rule, accepts: (value) => value === null || rule.accepts(value) };
}

export function checkOption(name: string, value: unknown, rule: Rule): void {
  if (!rule.accepts(value)) fail("INVALID_OPTION", `${name} must be ${rule.expected}, but is ${show(value)}.`);
}

/** Checks the options that are set, and returns a frozen copy of them over `defaults`. A misspelt name is an error. */
export function readOptions<Options extends object, Defaults extends Partial<Options>>(
  owner: string,
  options: Options,
  rules: Record<keyof Options, Rule>,
  defaults: Defaults,
): Options & Required<Pick<Options, keyof Defaults & keyof Options>> & Record<string, unknown> {
  if (!isRecord(options)) fail("INVALID_OPTION", `${owner} takes an object of options, not ${show(options)}.`);
  const settings: Record<string, unknown> = { ...defaults };
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) {
      fail("INVALID_OPTION", `${owner} has no option ${show(name)}. It takes ${Object.keys(rules).join(", ")}.`);
    }
    if (value === undefined) continue;
    const rule = rules[name as keyof Options];
    checkOption(name, value, rule);
    settings[name] = value;
  }
  for (const [name, value] of Object.entries(settings)) {
    if (rules[name as keyof Options] !== anything && isList(value)) settings[name] = Object.freeze(Array.from(value));
  }
  return Object.freeze(settings) as ReturnType<typeof readOptions<Options, Defaults>>;
}

/** The first key under which two objects differ, at any depth. `null` equals absence. */
export function firstDifference(a: object, b: object, ignored: readonly string[] = []): string | undefined {
  const [left, right] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  return [...left.keys(), ...right.keys()].find((key) => {
    const [x, y] = [left.get(key) ?? null, right.get(key) ?? null];
    if (ignored.includes(key) || x === y) return false;
    return !(x && y && typeof x === "object" && typeof y === "object") || firstDifference(x, y) !== undefined;
  });
}
