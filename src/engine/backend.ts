// Each family of kernels is written twice, in assembly/ and in its folder's kernels.ts, against the interface in
// contract.ts. Each has a binary of its own, so that a bundle holds only those that it uses. In those interfaces:
//
// - `block` is `rows` x `cols`, row-major, with NaN for a missing cell, and `joint` is rows x `classes`.
// - `strata[r]` is row r's group x classes + class, and `weights[r]` is positive.
// - `picks` lists the `count` rows to work on; the others are left alone.
// - A kernel that tests something returns 1 or 0.

import { sharedState } from "../copies.js";
import { fail } from "../errors.js";
import { checkOption, oneOf } from "../options.js";
import { BINARY } from "./generated/rows.js";
import { Scratch } from "./scratch.js";
import { type Binary, WasmHost } from "./wasm.js";

export type Backend = "auto" | "wasm" | "reference";

type Engine = Pick<WasmHost, "scratch"> & Partial<WasmHost>;

/** One copy of the library hands spans to another's kernels, so they must use the same memory. */
const engines = /* @__PURE__ */ sharedState<Record<"wasm" | "reference" | "current", Engine>>("engines");

function select(backend: Backend): Engine {
  if (backend !== "reference") {
    try {
      engines.wasm ??= new WasmHost();
      // Every model needs the row kernels, so they serve as the test.
      engines.wasm.kernels?.(BINARY);
      return engines.wasm;
    } catch (cause) {
      if (backend === "wasm") {
        fail("BACKEND_UNAVAILABLE", 'WebAssembly SIMD is missing or forbidden here. Use the "auto" backend.', cause);
      }
    }
  }
  engines.reference ??= { scratch: new Scratch(0, (bytes) => new ArrayBuffer(bytes)) };
  return engines.reference;
}

/**
 * The engine in use, started on first call.
 * @internal
 */
export function engine(): Engine {
  engines.current ??= select("auto");
  return engines.current;
}

/** @internal */
export function kernelsOf<Kernels>(binary: Binary, plain: Kernels): Kernels {
  return (engine().kernels?.(binary) as Kernels) ?? plain;
}

/** Chooses where the hot loops run: `"wasm"`, the plain JavaScript `"reference"`, or `"auto"` for the first that can. */
export function setBackend(backend: Backend): void {
  checkOption("The backend", backend, oneOf("auto", "wasm", "reference"));
  engines.current = select(backend);
}

/** Names the backend in use. */
export function getBackend(): "wasm" | "reference" {
  return engine().kernels ? "wasm" : "reference";
}
