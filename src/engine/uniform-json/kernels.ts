import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/uniform-json.js";
import type { UniformJsonKernels } from "./contract.js";

export function uniformJsonKernels(): UniformJsonKernels {
  return kernelsOf(BINARY, reference);
}

// The reference is JSON.parse, which reads every block that the kernel declines. So there are never words to write.
export const reference: UniformJsonKernels = {
  splitObjects: () => 0,
  writeWords: () => 0,
};
