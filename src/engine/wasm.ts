// The loader is deprecated upstream, so this is the only file that imports it.
import { instantiateSync } from "@assemblyscript/loader";
import { BINARY } from "./generated/binary.js";
import type { Kernels } from "./kernels.js";
import { Scratch } from "./scratch.js";

/** Compiles the embedded binary. Throws where WebAssembly or its SIMD is missing or forbidden. */
export function instantiate(): { kernels: Kernels; scratch: Scratch } {
  const text = atob(BINARY);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  const exports = instantiateSync(bytes, {}).instance.exports as unknown as Kernels & {
    memory: WebAssembly.Memory;
    heapBase(): number;
  };
  return { kernels: exports, scratch: new Scratch(exports.memory, exports.heapBase()) };
}
