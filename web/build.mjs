// Bundles the client into the Python package. Usage: node build.mjs [FEATURE...]
// With features named, only their folders are plugged in. MANATABLE_STATIC names another output folder.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { notices } from "./scripts/notices.mjs";
import { rulebooks } from "./scripts/rulebooks.mjs";

const web = dirname(fileURLToPath(import.meta.url));
const output = resolve(process.env.MANATABLE_STATIC || join(web, "../src/manatable/server/static"));

/** The page's entry: shared styles first, so that a feature's own can override them. */
function entry(only) {
  const features = readdirSync(join(web, "src"))
    .filter((folder) => existsSync(join(web, "src", folder, "register.tsx")))
    .filter((folder) => only.length === 0 || only.includes(folder))
    .sort();
  const modules = ["ui/styles/index.css", "app/core", ...features.map((folder) => `${folder}/register`), "app/main"];
  return modules.map((name) => `import "./src/${name}";`).join("\n");
}

/** A running server never sees half a file, even while two builds race. */
function publish(name, contents) {
  const temporary = join(output, `.${name}.${process.pid}`);
  writeFileSync(temporary, contents);
  renameSync(temporary, join(output, name));
  if (/\.(js|css|json)$/.test(name)) publish(`${name}.gz`, gzipSync(contents, { level: 9 }));
}

const bundle = await build({
  absWorkingDir: web,
  stdin: { contents: entry(process.argv.slice(2)), resolveDir: web },
  outfile: join(output, "app.js"),
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome114", "firefox125", "safari17"],
  charset: "utf8",
  legalComments: "none",
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  metafile: true,
  write: false,
}).catch((failure) => {
  // esbuild has already printed its errors with their places.
  if (!failure.errors) throw failure;
  process.exit(1);
});

mkdirSync(output, { recursive: true });
for (const file of bundle.outputFiles) publish(basename(file.path), file.contents);
for (const name of readdirSync(join(web, "public"))) publish(name, readFileSync(join(web, "public", name)));
publish("rules.json", JSON.stringify(rulebooks(join(web, "../docs"))));
publish("THIRD-PARTY-NOTICES.txt", notices(web, Object.keys(bundle.metafile.inputs)));

const weight = ["app.js.gz", "app.css.gz"].reduce((sum, name) => sum + readFileSync(join(output, name)).length, 0);
console.log(`Built ${output}: script and styles are ${(weight / 1000).toFixed(1)} KB gzipped.`);
