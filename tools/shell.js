/** Running other programs from the build scripts, with one clear line when that fails. */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(`byline: ${message}`);
  process.exit(1);
}

/** @param {string} program @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} options */
function spawn(program, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  return spawnSync(program, args, {
    cwd: root,
    shell: process.platform === "win32" && program === "npm",
    ...options,
  });
}

/** Runs a program in the project's folder, and says whether it succeeded.
 * It prints to standard error, because scripts read the output of `npm pack`, which builds.
 * @param {string} program @param {string[]} args */
export function tryRun(program, args, env = process.env) {
  return spawn(program, args, { stdio: ["inherit", process.stderr, "inherit"], env }).status === 0;
}

/** @param {string} program @param {string[]} args */
export function run(program, args, env = process.env) {
  if (!tryRun(program, args, env)) fail(`\`${[program, ...args].join(" ")}\` failed.`);
}

/** What a program prints, or `undefined` if it is missing or fails. @param {string} program @param {string[]} args */
export function output(program, args) {
  const result = spawn(program, args, { encoding: "utf8" });
  return result.status === 0 ? String(result.stdout).trim() : undefined;
}
