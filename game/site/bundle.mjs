// Bundles the boot scripts and minifies the stylesheets, for bundling.py. It works in a folder that holds job.json.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const job = JSON.parse(readFileSync("job.json", "utf8"));
const esbuild = createRequire(import.meta.url)(job.esbuild);

async function minified(path) {
  const options = { absWorkingDir: job.root, target: job.browsers, minify: true, write: false, logLevel: "silent" };
  // Left to itself, esbuild would read tsconfig.json, which an installed copy lacks.
  const tsconfigRaw = { compilerOptions: { alwaysStrict: true } };
  const format = path.endsWith(".mjs") ? "esm" : "iife";
  const script = path.endsWith(".css") ? {} : { bundle: true, format, nodePaths: [job.packages], tsconfigRaw };
  const result = await esbuild.build({ ...options, ...script, entryPoints: [path] }).catch((failure) => failure);
  // A browser skips CSS that it cannot parse, so esbuild only warns of it.
  const [problem] = [...result.errors, ...result.warnings];
  if (!problem) return result.outputFiles[0].text;
  console.error(`${problem.location?.file ?? path}, line ${problem.location?.line ?? 1}: ${problem.text}`);
  process.exit(1);
}

writeFileSync("minified.json", JSON.stringify(await Promise.all(job.paths.map(minified))));
