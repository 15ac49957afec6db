// Each family of kernels is written twice, in assembly/ and in ./reference/, against the interface in the file of its
// name here. Each has a binary of its own, so that a bundle holds only those that it uses. In those interfaces:
//
// - `block` is `rows` x `cols`, row-major, with NaN for a missing cell, and `joint` is rows x `classes`.
// - `strata[r]` is row r's group x classes + class, and `weights[r]` is positive.
// - `picks` lists the `count` rows to work on; the others are left alone.
// - A kernel that tests something returns 1 or 0.

import { fail } from "../errors.js";
import { checkOption, oneOf } from "../options.js";
import { BINARY } from "./generated/rows.js";
import { Scratch } from "./scratch.js";
import { WasmHost } from "./wasm.js";

export type Backend = "auto" | "wasm" | "reference";

type Engine = Pick<WasmHost, "scratch"> & Partial<WasmHost>;

let wasm: Engine | undefined;
let reference: Engine | undefined;
let current: Engine | undefined;

function select(backend: Backend): Engine {
  if (backend !== "reference") {
    try {
      wasm ??= new WasmHost();
      // Every model needs the row kernels, so they serve as the test.
      wasm.kernels?.(BINARY);
      return wasm;
    } catch (cause) {
      if (backend === "wasm") {
        fail("BACKEND_UNAVAILABLE", 'WebAssembly SIMD is missing or forbidden here. Use the "auto" backend.', cause);
      }
    }
  }
  reference ??= { scratch: new Scratch(0, (bytes) => new ArrayBuffer(bytes)) };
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

/** @internal */
export function kernelsOf<Kernels>(binary: string, plain: Kernels): Kernels {
  return (engine().kernels?.(binary) as Kernels) ?? plain;
}

/** Chooses where the hot loops run: `"wasm"`, the plain JavaScript `"reference"`, or `"auto"` for the first that can. */
export function setBackend(backend: Backend): void {
  checkOption("The backend", backend, oneOf("auto", "wasm", "reference"));
  current = select(backend);
}

/** Names the backend in use. */
export function getBackend(): "wasm" | "reference" {
  return engine().kernels ? "wasm" : "reference";
}
