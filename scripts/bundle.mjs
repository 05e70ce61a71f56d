// Bundles site/ into out/assets/, and describes the result in out/shell.json.
import { readdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";

const { folder, fonts } = JSON.parse(process.argv[2]);

const scriptsIn = (path) =>
  readdirSync(path)
    .filter((name) => /^[^.]+\.ts$/.test(name))
    .map((name) => `${path}/${name}`);

const shared = {
  bundle: true,
  minify: true,
  metafile: true,
  charset: "ascii", // Some hosts send scripts and styles with no charset, or a wrong one.
  target: ["es2022", "chrome111", "firefox114", "safari16.4"],
  outdir: `${folder}/out/assets`,
  entryNames: "[name]-[hash]",
  assetNames: "[name]-[hash]",
  legalComments: "none", // The licences are in notices.txt.
  logLevel: "error",
};

const builds = await Promise.all([
  // Classic scripts run from file:// too, where they can at least say what is wrong.
  build({
    ...shared,
    entryPoints: [...scriptsIn("site"), "site/styles/main.css"],
    format: "iife",
    alias: { "cut-fonts": fonts },
    loader: { ".woff2": "file" },
  }),
  build({
    ...shared,
    entryPoints: ["site/runtime/worker.ts", ...scriptsIn("site/lazy")],
    format: "esm",
    external: ["node:*", "ws"],
  }),
]).catch(() => process.exit(1));

const entries = {};
const packages = new Set();
for (const { metafile } of builds) {
  for (const [path, { entryPoint, inputs }] of Object.entries(metafile.outputs)) {
    if (entryPoint) entries[entryPoint] = basename(path);
    for (const input of Object.keys(inputs)) {
      const name = input.match(/^(.*node_modules\/(?:@[^/]+\/)?[^/]+)/)?.[1];
      if (name) packages.add(name);
    }
  }
}
const description = { entries, packages: [...packages].sort() };
await writeFile(`${folder}/out/shell.json`, JSON.stringify(description));
