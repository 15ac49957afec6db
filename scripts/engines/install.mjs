// PostgreSQL, Spark and a Python with ONNX's checker, from conda-forge.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

const PACKAGES = ["postgresql=18", "pyspark=4.1", "openjdk=17", "onnx"];

export const isRoot = process.getuid() === 0;

/** PostgreSQL will not run as root, and the user that it runs as cannot read root's home. */
function cache() {
  return isRoot ? "/var/cache" : process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
}

/** Installs them unless that is done, and gives the folder. BAYESFOLD_ENGINES names a conda environment to use as it is. */
export function install() {
  if (process.env.BAYESFOLD_ENGINES) return resolve(process.env.BAYESFOLD_ENGINES);
  const prefix = join(cache(), "bayesfold-engines");
  // Written last, so that an installation that was cut short is done again.
  const receipt = join(prefix, "packages.txt");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === PACKAGES.join(" ")) return prefix;

  console.error(`Installing ${PACKAGES.join(", ")} in ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  const { error, status } = spawnSync("micromamba", ["create", ...options, ...PACKAGES], { stdio: ["ignore", 2, 2] });
  if (error?.code === "ENOENT") {
    throw new Error(
      `Install micromamba, or set BAYESFOLD_ENGINES to a conda environment that has ${PACKAGES.join(", ")}.`,
    );
  }
  if (status !== 0) throw new Error("micromamba could not install the engines.", { cause: error });
  writeFileSync(receipt, PACKAGES.join(" "));
  return prefix;
}
