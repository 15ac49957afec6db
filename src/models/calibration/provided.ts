import { provideSamples } from "./optional.js";
import { Sample } from "./sample.js";

/** The `calibrates` field of a model that calibrates itself. */
export const CALIBRATES = /* @__PURE__ */ provideSamples((inherited) => new Sample(inherited));
