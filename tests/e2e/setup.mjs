// One browser and one plain static server for each test file.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import { launch, serve } from "./browser.mjs";
import { DIST, Site, file, scratch } from "./site.mjs";

export const hosted = new Map();
export const server = await serve(DIST, hosted);
const browser = await launch();

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** A test in a fresh browser profile, which fails if the page logs an error that `options.allow` does not match. */
export function visit(name, options, body) {
  test(name, async () => {
    const { hash = "", script, allow, ...profile } = options;
    const context = await browser.newContext(profile);
    try {
      if (script) await context.addInitScript(script);
      const site = await Site.open(context, server.url + hash);
      await body(site, context);
      assert.deepEqual(site.errors.filter((error) => !allow?.test(error)), []);
    } finally {
      await context.close();
    }
  });
}

/** The quick models, for tests that are not about models. */
export const QUICK = `#models=${encodeURIComponent('["damped","mey"]')}`;

/** A made-up citation report of 24 papers, whose last year is a quarter full. */
export function report() {
  const years = Array.from({ length: 13 }, (_, index) => 2010 + index);
  const rows = Array.from({ length: 24 }, (_, paper) => {
    const published = 2010 + (paper % 11);
    const counts = years.map((year) => Math.round(year < published ? 0 : (paper % 6) * (2 + ((paper * year) % 3)) * (year === 2022 ? 0.25 : 1)));
    const title = ["<img src=x onerror=alert(1)>", "=SUM(A1)"][paper - 4] ?? `Made-up paper ${paper}`;
    return [title, "Example, A", "Example Letters", published, `10.0000/example.${paper}`, counts.reduce((sum, count) => sum + count), ...counts];
  });
  const head = ["Title", "Authors", "Source Title", "Publication Year", "DOI", "Total Citations", ...years];
  return file("savedrecs.txt", `A made-up report\n\n${[head, ...rows].map((row) => row.map((cell) => `"${cell}"`).join(",")).join("\r\n")}`);
}
