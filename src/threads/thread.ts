// What each worker runs. It has a Wasm memory of its own, and copies its blocks from the shared rows.

import { setBackend } from "../engine/backend.js";
import { listen } from "./platform.js";
import { serve } from "./queue.js";
import { type Job, taskFor } from "./tasks.js";

listen<Job>((job) => {
  setBackend(job.backend);
  serve(job.queue, taskFor(job));
});
