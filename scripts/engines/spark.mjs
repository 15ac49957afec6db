import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { freePort, LOOPBACK } from "./server.mjs";

/** Two executors, each a process with one core and 2 GiB. */
export const CLUSTER = "local-cluster[2,1,2048]";

export const SETTINGS = {
  "spark.driver.host": LOOPBACK,
  "spark.driver.memory": "3g",
  "spark.executor.memory": "2g",
  "spark.sql.shuffle.partitions": 2,
  "spark.ui.enabled": false,
};

/** The variables that `spark-submit` and PySpark need. */
export function sparkEnvironment(prefix) {
  const python = join(prefix, "bin/python");
  return {
    JAVA_HOME: join(prefix, "lib/jvm"),
    PYSPARK_PYTHON: python,
    SPARK_HOME: execFileSync(python, ["-c", "import pyspark; print(pyspark.__path__[0])"], { encoding: "utf8" }).trim(),
    SPARK_LOCAL_IP: LOOPBACK,
    SPARK_SCALA_VERSION: "2.13",
  };
}

/** Starts the Thrift server, and gives its URL. */
export async function startSpark(server, prefix, { master = CLUSTER, settings } = {}) {
  const variables = sparkEnvironment(prefix);
  const port = await freePort();
  const each = (flag, values) => Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);
  const args = [
    ...["--class", "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2", "--master", master],
    ...each("--conf", { ...SETTINGS, "spark.local.dir": server.folder, ...settings }),
    "spark-internal",
    ...each("--hiveconf", { "hive.server2.thrift.bind.host": LOOPBACK, "hive.server2.thrift.port": port }),
  ];
  await server.start(join(variables.SPARK_HOME, "bin/spark-submit"), args, {
    env: { ...process.env, ...variables },
    ready: /HiveThriftServer2 started/,
  });
  return `spark://${LOOPBACK}:${port}`;
}
