import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of every package that put a file into the bundle. */
export function notices(web, inputs) {
  const names = new Set(inputs.flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []));
  const sections = [...names].sort().map((name) => {
    const folder = join(web, "node_modules", name);
    const { version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((candidate) => /^licen[cs]e/i.test(candidate));
    if (!file) throw new Error(`${name} is in the bundle but has no licence file to ship with it`);
    return `${name} ${version} (${license})\n\n${readFileSync(join(folder, file), "utf8").trim()}`;
  });
  return `${["Manatable's page includes this software and these fonts.", ...sections].join(`\n\n${"-".repeat(72)}\n\n`)}\n`;
}
