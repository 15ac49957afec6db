import { fail, show } from "../../errors.js";
import type { Model } from "../../models/types.js";
import type { CellReading } from "../../parameters/cells.js";
import { type Exported, type Input, parametersOf } from "../parameters.js";
import { DATED, PLAIN_START, SCORERS, START, TIDIED } from "./generated/pieces.js";
import { declare } from "./literals.js";
import { rounded } from "./round.js";

/**
 * A fitted model as the source of one ES module, which imports nothing. It exports `classes`, `predictOne`,
 * `predictProbaOne`, `predictTop` and `decideOne`. Throws for a model with a custom tokenizer.
 */
export function toJavaScript(model: Pick<Model, "classes" | "toJSON">): string {
  const exported = parametersOf(model);
  checkTokenizers(exported);
  const { name, columns, source, ...parameters } = exported;
  const { classes, input, terms } = parameters;
  const shapes = terms.map(({ shape }) => shape);
  const [label, row] = [typeof classes[0], rowType(input)];
  const types = [
    `classes:${label}[]`,
    `predictOne:(row:${row})=>${label}`,
    `predictProbaOne:(row:${row})=>number[]`,
    `predictTop:(row:${row},k:number)=>{label:${label},probability:number}[]`,
    `decideOne:(row:${row})=>${label}|null`,
  ];
  const started = `${isGeneral(exported) ? START : PLAIN_START}(model,[${shapes}])`;
  const dated = input.dates ? `${DATED}(${started},model.input.dates)` : started;
  const readings = source && readingsIn(exported);
  return [
    "// @ts-nocheck",
    `// ${name}, bayesfold (MIT)`,
    declare("model", { ...parameters, terms: rounded(exported), readings }, classes.length),
    ...Array.from(new Set(shapes), (shape) => `const ${shape}=${SCORERS[shape]};`),
    `/** @type {{${types}}} */`,
    `const predictor=${readings ? `${TIDIED}(${dated},model.readings)` : dated};`,
    "export const{classes,predictOne,predictProbaOne,predictTop,decideOne}=predictor;\n",
  ].join("\n");
}

/** The rules that can change a cell of a record, if there are any. A lone text is given bare. */
function readingsIn({ input, columns }: Exported): CellReading[] | undefined {
  const used = columns.filter(
    ({ holds, tidies, gaps }) => (tidies || gaps.length > 0) && (input.form === "typed" || holds === "number"),
  );
  return used.length > 0 ? used.map(({ name, tidies, gaps }) => ({ name, tidies, gaps })) : undefined;
}

function checkTokenizers({ name, input, columns, terms }: Exported): void {
  for (const term of terms) {
    if (term.shape !== "words" || !term.tokenizing.tokenizer) continue;
    const where = input.names ? ` for column ${show(columns[term.column].name)}` : "";
    const problem = `This ${name} has a custom tokenizer${where}, which a module cannot carry`;
    fail("INVALID_OPTION", `${problem}. Fit it without the option "tokenizer", or ship it with loadModel.`);
  }
}

/** See `GENERAL`. */
function isGeneral({ input: { form, rules }, gaps, threshold, minConfidence }: Exported): boolean {
  return (
    form === "typed" || rules[0].holds !== "number" || Boolean(rules[0].domain || gaps || threshold || minConfidence)
  );
}

function rowType({ form, rules }: Input): string {
  if (form === "typed") return "object";
  const cells = rules[0].holds === "text" ? "string|null" : "ArrayLike<number|null>";
  return form === "named" ? `${cells}|object` : cells;
}
