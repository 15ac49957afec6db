// The part of onnx.proto that a model needs, and its encoding. The numbers are that schema's.

import { PbfWriter } from "pbf";

export const DATA_TYPES = { float32: 1, int64: 7, string: 8, bool: 9, float64: 11 } as const;
export type DataType = keyof typeof DATA_TYPES;

/** Those of ONNX 1.8, so that old runtimes can open the file too. */
const IR_VERSION = 7;
const OPSETS = { "": 13, "ai.onnx.ml": 2 } as const;
export type OperatorDomain = keyof typeof OPSETS;

export type Elements =
  | { readonly type: "float64" | "int64" | "bool"; readonly values: ArrayLike<number> }
  | { readonly type: "string"; readonly values: readonly string[] };

export type Tensor = Elements & { readonly name: string; readonly shape: readonly number[] };

export type Attribute =
  | { readonly float: number }
  | { readonly int: number }
  | { readonly floats: readonly number[] }
  | { readonly ints: readonly number[] }
  | { readonly strings: readonly string[] };

export interface Node {
  readonly operator: string;
  readonly domain: OperatorDomain;
  readonly name: string;
  readonly inputs: readonly string[];
  readonly output: string;
  readonly attributes: Readonly<Record<string, Attribute>>;
}

/** An input or an output. A dimension that is a name may have any size. */
export interface Port {
  readonly name: string;
  readonly type: DataType;
  readonly shape: readonly (number | string)[];
}

export interface GraphProto {
  readonly name: string;
  /** Each comes after those that it reads. */
  readonly nodes: readonly Node[];
  readonly constants: readonly Tensor[];
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
}

export function encodeModel(graph: GraphProto, metadata: Readonly<Record<string, string>>): Uint8Array<ArrayBuffer> {
  const pbf = new PbfWriter();
  pbf.writeVarintField(1, IR_VERSION);
  pbf.writeStringField(2, "bayesfold");
  pbf.writeMessage(7, writeGraph, graph);
  for (const domain of new Set(graph.nodes.map((node) => node.domain))) pbf.writeMessage(8, writeOpset, domain);
  for (const entry of Object.entries(metadata)) pbf.writeMessage(14, writeEntry, entry);
  // Without the writer's spare room, so that `.buffer` is the file too.
  return pbf.finish().slice();
}

function writeOpset(domain: OperatorDomain, pbf: PbfWriter): void {
  pbf.writeStringField(1, domain);
  pbf.writeVarintField(2, OPSETS[domain]);
}

function writeEntry([key, value]: [string, string], pbf: PbfWriter): void {
  pbf.writeStringField(1, key);
  pbf.writeStringField(2, value);
}

function writeGraph({ name, nodes, constants, inputs, outputs }: GraphProto, pbf: PbfWriter): void {
  for (const node of nodes) pbf.writeMessage(1, writeNode, node);
  pbf.writeStringField(2, name);
  for (const tensor of constants) pbf.writeMessage(5, writeTensor, tensor);
  for (const port of inputs) pbf.writeMessage(11, writePort, port);
  for (const port of outputs) pbf.writeMessage(12, writePort, port);
}

function writeNode({ operator, domain, name, inputs, output, attributes }: Node, pbf: PbfWriter): void {
  for (const input of inputs) pbf.writeStringField(1, input);
  pbf.writeStringField(2, output);
  pbf.writeStringField(3, name);
  pbf.writeStringField(4, operator);
  for (const attribute of Object.entries(attributes)) pbf.writeMessage(5, writeAttribute, attribute);
  if (domain) pbf.writeStringField(7, domain);
}

const ATTRIBUTE_TYPES: Record<string, number> = { float: 1, int: 2, floats: 6, ints: 7, strings: 8 };

function writeAttribute([name, attribute]: [string, Attribute], pbf: PbfWriter): void {
  pbf.writeStringField(1, name);
  if ("float" in attribute) pbf.writeFloatField(2, attribute.float);
  if ("int" in attribute) pbf.writeVarintField(3, attribute.int);
  if ("floats" in attribute) for (const value of attribute.floats) pbf.writeFloatField(7, value);
  if ("ints" in attribute) for (const value of attribute.ints) pbf.writeVarintField(8, value);
  if ("strings" in attribute) for (const value of attribute.strings) pbf.writeStringField(9, value);
  pbf.writeVarintField(20, ATTRIBUTE_TYPES[Object.keys(attribute)[0]]);
}

function writeTensor({ name, shape, type, values }: Tensor, pbf: PbfWriter): void {
  for (const size of shape) pbf.writeVarintField(1, size);
  pbf.writeVarintField(2, DATA_TYPES[type]);
  pbf.writeStringField(8, name);
  if (type === "string") for (const value of values) pbf.writeStringField(6, value);
  else if (type === "float64") pbf.writePackedDouble(10, values as number[]);
  else pbf.writePackedVarint(type === "bool" ? 5 : 7, values as number[]);
}

function writePort(port: Port, pbf: PbfWriter): void {
  pbf.writeStringField(1, port.name);
  pbf.writeMessage(2, () => pbf.writeMessage(1, writeTensorType, port), port);
}

function writeTensorType({ type, shape }: Port, pbf: PbfWriter): void {
  pbf.writeVarintField(1, DATA_TYPES[type]);
  pbf.writeMessage(2, writeShape, shape);
}

function writeShape(shape: Port["shape"], pbf: PbfWriter): void {
  for (const size of shape) pbf.writeMessage(1, writeDimension, size);
}

function writeDimension(size: number | string, pbf: PbfWriter): void {
  if (typeof size === "number") pbf.writeVarintField(1, size);
  else pbf.writeStringField(2, size);
}
