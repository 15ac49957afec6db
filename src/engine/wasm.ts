// The loader is deprecated upstream, so this is the only file that imports it.
import { instantiateSync } from "@assemblyscript/loader";

/** Every binary's constants lie below this address. scripts/kernels.mjs gives each its share. */
export const HEAP_BASE = 4096;

/** Compiles an embedded binary onto `memory`. Throws where WebAssembly or its SIMD is missing or forbidden. */
export function instantiate(binary: string, memory: unknown): unknown {
  const bytes = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  return instantiateSync(bytes, { env: { memory: memory as WebAssembly.Memory } }).instance.exports;
}
