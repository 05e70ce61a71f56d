// Bundles site/ into out/assets/, and describes the result in out/shell.json.
import { readdirSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { transform } from "lightningcss";

const { folder, fonts } = JSON.parse(process.argv[2]);

const scriptsIn = (path) =>
  readdirSync(path)
    .filter((name) => /^[^.]+\.ts$/.test(name))
    .map((name) => `${path}/${name}`);

/** The oldest browsers that the essay works in. docs/instructors/hosting.md says why these. */
const FLOOR = Object.entries({ chrome: 114, firefox: 128, safari: 17 });

/** Rewrites what esbuild leaves alone, above all light-dark(), on which every colour rests. */
const lowerStyles = {
  name: "lower-styles",
  setup(build) {
    const targets = Object.fromEntries(FLOOR.map(([name, version]) => [name, version << 16]));
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: transform({ filename: path, code: await readFile(path), targets }).code,
      loader: "css",
    }));
  },
};

const shared = {
  bundle: true,
  minify: true,
  metafile: true,
  charset: "ascii", // Some hosts send scripts and styles with no charset, or a wrong one.
  target: FLOOR.map(([name, version]) => name + version),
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
    plugins: [lowerStyles],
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
