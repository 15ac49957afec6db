// Builds a graph, one operator at a time.

import { checkLimit } from "../../limits.js";
import {
  type Attribute,
  DATA_TYPES,
  type DataType,
  type Elements,
  type GraphProto,
  type Node,
  type Port,
  type Tensor,
} from "./protobuf.js";

/** The name of a tensor in the graph. */
export type Value = string;
/** A number stands for a float64 scalar. */
type Operand = Value | number;

/** The first dimension of every input and output. */
const ROWS = "N";
/** At 8 bytes each, they leave a quarter of protobuf's 2 GiB for the rest. */
const MAX_CONSTANTS = 200_000_000;

export class Graph implements GraphProto {
  readonly name: string;
  readonly nodes: Node[] = [];
  readonly constants: Tensor[] = [];
  readonly inputs: Port[] = [];
  readonly outputs: Port[] = [];
  /** Zeros, rows x 1, which a runtime fails to compute for a row that is refused. The outputs must depend on them. */
  readonly checks: Value[] = [];
  readonly #taken: Set<string>;
  #elements = 0;

  /** `ports` are the names that inputs and outputs will have, and that no other value gets. */
  constructor(name: string, ports: Iterable<string>) {
    this.name = name;
    this.#taken = new Set(ports);
  }

  input(name: string, type: DataType, width: number): Value {
    this.inputs.push({ name, type, shape: [ROWS, width] });
    return name;
  }

  output(name: string, type: DataType, value: Value, ...width: number[]): void {
    this.#node("Identity", [value], { output: name });
    this.outputs.push({ name, type, shape: [ROWS, ...width] });
  }

  constant(elements: Elements, shape: readonly number[] = [elements.values.length]): Value {
    this.#elements += elements.values.length;
    checkLimit(this.#elements, MAX_CONSTANTS, "numbers for one ONNX file", "Use fewer features or classes.");
    const name = this.#fresh("constant");
    this.constants.push({ ...elements, name, shape });
    return name;
  }

  floats(values: ArrayLike<number>, shape?: readonly number[]): Value {
    return this.constant({ type: "float64", values }, shape);
  }

  ints(values: ArrayLike<number>, shape?: readonly number[]): Value {
    return this.constant({ type: "int64", values }, shape);
  }

  /** A standard operator that needs no attributes. */
  op(operator: string, ...operands: Operand[]): Value {
    return this.#node(operator, operands);
  }

  opWith(operator: string, operands: readonly Operand[], attributes: Record<string, Attribute>): Value {
    return this.#node(operator, operands, { attributes });
  }

  cast(value: Value, type: DataType): Value {
    return this.opWith("Cast", [value], { to: { int: DATA_TYPES[type] } });
  }

  concat(values: readonly Value[], axis: number): Value {
    return values.length === 1 ? values[0] : this.opWith("Concat", values, { axis: { int: axis } });
  }

  /** Adds a dimension of size 1. */
  unsqueeze(value: Value, axis: number): Value {
    return this.op("Unsqueeze", value, this.ints([axis]));
  }

  /** Sums a dimension away. */
  sum(value: Value, axis: number): Value {
    return this.opWith("ReduceSum", [value, this.ints([axis])], { keepdims: { int: 0 } });
  }

  /** How many of each row's flags are set: rows x 1. */
  count(flags: Value): Value {
    return this.op("ReduceSum", this.cast(flags, "float64"), this.ints([1]));
  }

  /** Whether any of a row's flags is set: rows x 1. */
  any(flags: Value): Value {
    return this.op("Greater", this.count(flags), 0);
  }

  /** These columns of a matrix of `width`. */
  columns(matrix: Value, width: number, columns: readonly number[]): Value {
    const all = columns.length === width && columns.every((column, j) => column === j);
    return all ? matrix : this.opWith("Gather", [matrix, this.ints(columns)], { axis: { int: 1 } });
  }

  /** Maps each element through a dictionary, which the attributes of `LabelEncoder` give. */
  encode(value: Value, attributes: Record<string, Attribute>): Value {
    return this.#node("LabelEncoder", [value], { attributes, domain: "ai.onnx.ml" });
  }

  /**
   * Makes the run fail if any flag is set. ONNX has no assertion, but an index out of bounds is an error, and a runtime
   * reports it under the node's name.
   */
  refuse(flags: Value, reason: string): void {
    const operands = [this.floats([0]), this.cast(this.any(flags), "int64")];
    this.checks.push(this.#node("Gather", operands, { name: `${reason} (check ${this.checks.length + 1})` }));
  }

  #node(operator: string, operands: readonly Operand[], given: Partial<Node> = {}): Value {
    const inputs = operands.map((operand) => (typeof operand === "number" ? this.floats([operand], []) : operand));
    const output = given.output ?? this.#fresh(operator);
    this.nodes.push({ operator, domain: "", name: output, inputs, output, attributes: {}, ...given });
    return output;
  }

  #fresh(stem: string): string {
    let name = `${stem}_${this.#taken.size}`;
    while (this.#taken.has(name)) name += "_";
    this.#taken.add(name);
    return name;
  }
}
