// The release build, for a browser to call.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const binary = process.env.PUZZLED_BINARY ?? fileURLToPath(new URL("../../target/release/puzzled", import.meta.url));

/** Starts a service that ends with the test, and returns its address. */
export async function serve(t, flags = []) {
  const service = spawn(binary, ["--listen", "127.0.0.1:0", ...flags], { env: { RUST_LOG: "info" } });
  t.after(() => service.kill());
  const lines = createInterface(service.stderr);
  return new Promise((resolve, reject) => {
    lines.on("line", (line) => /http:/.test(line) && resolve(line.match(/http:\S+/)[0]));
    lines.on("close", () => reject(new Error("the service didn't start")));
  });
}
