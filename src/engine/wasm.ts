// The loader is deprecated upstream, so this is the only file that imports it.
import { instantiateSync } from "@assemblyscript/loader";
import { HEAP_BASE } from "./generated/layout.js";
import { Scratch } from "./scratch.js";

const PAGE = 65536;

/**
 * A family of kernels in hexadecimal, which compresses better than base64. The build for workerd, which forbids
 * compiling bytes, imports it compiled instead.
 */
export type Binary = string | WebAssembly.Module;

/**
 * The binaries in use, and the memory that they share. It is never grown, but replaced: growing detaches a buffer, and
 * after the first such event V8 checks every typed-array access in the whole program for another.
 */
export class WasmHost {
  readonly scratch: Scratch;
  readonly #families = new Map<Binary, { kernels: object; link(): unknown }>();
  #memory!: WebAssembly.Memory;

  /** Throws where WebAssembly is missing. */
  constructor() {
    this.scratch = new Scratch(HEAP_BASE, (bytes) => {
      this.#memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
      for (const { link } of this.#families.values()) link();
      return this.#memory.buffer;
    });
  }

  /** An object that always holds the current exports of a binary. Throws where SIMD is missing, or Wasm forbidden. */
  kernels(binary: Binary): object {
    const known = this.#families.get(binary);
    if (known) return known.kernels;
    const module = typeof binary === "string" ? compile(binary) : binary;
    const kernels = {};
    // The loader's exports add a call to every call, so this takes the instance's own.
    const link = (): object =>
      Object.assign(kernels, instantiateSync(module, { env: { memory: this.#memory } }).instance.exports);
    this.#families.set(binary, { kernels: link(), link });
    return kernels;
  }
}

function compile(hex: string): WebAssembly.Module {
  return new WebAssembly.Module(
    new Uint8Array(hex.length / 2).map((_, i) => Number.parseInt(hex.slice(2 * i, 2 * i + 2), 16)),
  );
}
