import { workerData } from "node:worker_threads";
import { setBackend } from "../engine/backend.js";

// The pool puts its own data first.
setBackend(workerData[1]);

export { parseSlab as default } from "../io/slab.js";
