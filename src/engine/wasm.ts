import { Scratch } from "./scratch.js";

const PAGE = 65536;
/** Every binary's constants lie below this address. scripts/kernels.mjs gives each its share. */
const HEAP_BASE = 8192;

type Imports = { env: { memory: WebAssembly.Memory } };
export type Instantiate = (module: WebAssembly.Module, imports: Imports) => WebAssembly.Instance;

const bare: Instantiate = (module, imports) => new WebAssembly.Instance(module, imports);

/**
 * The binaries in use, and the memory that they share. It is never grown, but replaced: growing detaches a buffer, and
 * after the first such event V8 checks every typed-array access in the whole program for another.
 */
export class WasmHost {
  readonly scratch: Scratch;
  readonly #families = new Map<string, { kernels: object; link(): unknown }>();
  #memory!: WebAssembly.Memory;

  /** Throws where WebAssembly is missing. */
  constructor() {
    this.scratch = new Scratch(HEAP_BASE, (bytes) => {
      this.#memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
      for (const { link } of this.#families.values()) link();
      return this.#memory.buffer;
    });
  }

  /** An object that always holds the binary's current exports. Throws where SIMD is missing, or Wasm forbidden. */
  kernels(binary: string, instantiate = bare): object {
    const known = this.#families.get(binary);
    if (known) return known.kernels;
    // The build shifts each byte by 40.
    const module = new WebAssembly.Module(new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i) - 40));
    const kernels = {};
    const link = (): object => Object.assign(kernels, instantiate(module, { env: { memory: this.#memory } }).exports);
    this.#families.set(binary, { kernels: link(), link });
    return kernels;
  }
}
