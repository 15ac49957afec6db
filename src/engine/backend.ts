import { fail } from "../errors.js";
import { checkOption, oneOf } from "../options.js";
import type { Kernels } from "./kernels.js";
import { categoryKernels } from "./reference/categories.js";
import { countKernels } from "./reference/counts.js";
import { delimitedKernels } from "./reference/delimited.js";
import { gaussianKernels } from "./reference/gaussian.js";
import { rowKernels } from "./reference/rows.js";
import { plainMemory, Scratch } from "./scratch.js";
import { instantiate } from "./wasm.js";

export type Backend = "auto" | "wasm" | "reference";

interface Engine {
  readonly name: "wasm" | "reference";
  readonly kernels: Kernels;
  readonly scratch: Scratch;
}

let wasm: Engine | undefined;
let reference: Engine | undefined;
let current: Engine | undefined;

function select(backend: Backend): Engine {
  if (backend !== "reference") {
    try {
      wasm ??= { name: "wasm", ...instantiate() };
      return wasm;
    } catch (cause) {
      if (backend === "wasm") {
        fail("BACKEND_UNAVAILABLE", 'WebAssembly SIMD is missing or forbidden here. Use the "auto" backend.', cause);
      }
    }
  }
  reference ??= {
    name: "reference",
    kernels: { ...gaussianKernels, ...countKernels, ...categoryKernels, ...rowKernels, ...delimitedKernels },
    scratch: new Scratch(plainMemory(), 0),
  };
  return reference;
}

/**
 * The engine in use, started on first call.
 * @internal
 */
export function engine(): Engine {
  current ??= select("auto");
  return current;
}

/** Chooses where the hot loops run: `"wasm"`, the plain JavaScript `"reference"`, or `"auto"` for the first that can. */
export function setBackend(backend: Backend): void {
  checkOption("The backend", backend, oneOf("auto", "wasm", "reference"));
  current = select(backend);
}

/** Names the backend in use. */
export function getBackend(): "wasm" | "reference" {
  return engine().name;
}
