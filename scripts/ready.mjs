// Lets `npm start` and `npm test` work on a fresh clone. Installing builds too.

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

execSync(existsSync("node_modules/esbuild") ? "npm run --silent build" : "npm ci", { stdio: ["ignore", 2, 2] });
