// Bundles the viewer into a few flat files: `npm run build -w web -- OUTDIR`.
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

import { build } from "esbuild";

const CONFIG = "../../config";
const outdir = process.argv[2] ?? "dist";

const shipped = ["brains", "maps", "maps/tiled"]
  .flatMap((folder) =>
    readdirSync(join(CONFIG, folder))
      .sort()
      .map((name) => `${folder}/${name}`),
  )
  .filter((path) => /\.(yaml|txt|tmx|tsx)$/.test(path))
  .map((path) => [path, readFileSync(join(CONFIG, path), "utf8")]);

await build({
  entryPoints: { viewer: "src/main.tsx" },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".svg": "dataurl" },
  define: {
    SHIPPED_FILES: JSON.stringify(Object.fromEntries(shipped)),
    BRAIN_SCHEMA: readFileSync(join(CONFIG, "brain.schema.json"), "utf8"),
  },
  logLevel: "warning",
});
for (const name of ["index.html", "icon.svg"]) copyFileSync(join("src", name), join(outdir, name));
