// The form of an entry in the table of options. One entry gives an option its type, its rule, its flag and its control.

import { flag, oneOf, type Rule } from "./options.js";

/** The parts of a command's help. */
export type Section =
  | "columns"
  | "model"
  | "modelsToTry"
  | "text"
  | "textsToTry"
  | "decisions"
  | "overrides"
  | "folds"
  | "ranking"
  | "output"
  | "reading"
  | "speed"
  | "database";

/** The ways of writing a value as text, which `cli/syntax.ts` reads. */
export type Syntax =
  | "number"
  | "whole"
  | "limit"
  | "size"
  | "separator"
  | "list"
  | "repeated"
  | "file"
  | "types"
  | "renames"
  | "priors"
  | "threshold";

interface Details {
  /** What the flag does. An option with neither `help` nor `helpOff` has no flag. */
  readonly help?: string;
  /** What `--no-NAME` does, which sets the option to false. */
  readonly helpOff?: string;
  readonly section?: Section;
  /** The flag's name, where that is not the option's name in kebab case. */
  readonly flagName?: string;
  /** What the help calls the flag's value. A flag without one is a switch. */
  readonly argument?: string;
  /** How the value is written. By default it is the text itself. */
  readonly syntax?: Syntax;
  readonly choices?: readonly (string | number)[];
  /** The name of the playground's control. */
  readonly label?: string;
  /** What that control shows while it is empty. */
  readonly placeholder?: string;
  /** A model saves how its training file was read in this respect. */
  readonly saved?: boolean;
  /** The option locates the table in one file, so it does not apply to a row that is typed. */
  readonly perFile?: boolean;
  /** If the option takes a list of values to try, the entry for one of them. */
  readonly each?: Entry;
}

export interface Entry<Value = unknown> extends Rule, Details {
  /** Never set. It carries the option's type. */
  readonly value?: Value;
}

export type OptionTable = Readonly<Record<string, Entry>>;

/** The object of options that a table describes. */
export type OptionsOf<Table extends OptionTable> = { readonly [Name in keyof Table]?: Table[Name]["value"] };

export function entry<Value>(rule: Rule, details: Details = {}): Entry<Value> {
  return { ...rule, ...details };
}

/** An option that is true or false. */
export function toggle(details?: Details): Entry<boolean> {
  return entry(flag, details);
}

/** An option whose flag takes a whole number. */
export function whole<Value = number>(rule: Rule, help: string, details?: Details): Entry<NoInfer<Value>> {
  return entry(rule, { argument: "n", syntax: "whole", help, ...details });
}

export function choice<const Value extends string | number>(choices: readonly Value[], details: Details): Entry<Value> {
  return entry(oneOf(...choices), { choices, ...details });
}

/** Puts all of a table's flags in one section of the help. */
export function section<Table extends OptionTable>(section: Section, table: Table): Table {
  return Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, { ...entry, section }])) as Table;
}

/** The names of a table's options, or of those that have a property. */
export function namesIn<Table extends OptionTable>(table: Table, property?: keyof Details): (keyof Table & string)[] {
  return Object.keys(table).filter((name) => !property || table[name][property]);
}

export function pick<Options extends object, Name extends keyof Options>(
  options: Options,
  names: readonly Name[],
): Pick<Options, Name> {
  return Object.fromEntries(names.map((name) => [name, options[name]])) as Pick<Options, Name>;
}
