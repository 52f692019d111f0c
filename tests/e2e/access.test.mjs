import assert from "node:assert/strict";
import axe from "axe-core";
import { QUICK, visit } from "./setup.mjs";
import { simulated } from "./site.mjs";

async function check(site, name) {
  for (const summary of await site.page.locator("main details:not([open]) > summary").elementHandles()) await summary.click();
  await site.page.evaluate(axe.source);
  const { violations } = await site.page.evaluate(() => window.axe.run());
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(grave.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`), []);
  assert.ok(await site.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} fits the width`);
}

for (const [colorScheme, width] of [["light", 1280], ["dark", 1280], ["dark", 375]]) {
  visit(`axe finds nothing serious: ${colorScheme}, ${width} pixels`, { hash: QUICK, colorScheme, viewport: { width, height: 800 } }, async (site) => {
    await check(site, "the first screen");
    await site.choose(...simulated(1000));
    for (const place of ["Forecast", "Papers", "Compare models", "Data"]) {
      await site.go(place);
      if (place === "Papers") await site.page.locator(".papers .body .paper button").first().click();
      await site.settled();
      await check(site, place);
    }
  });
}
