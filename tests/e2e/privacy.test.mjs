import assert from "node:assert/strict";
import { serve } from "./browser.mjs";
import { server, visit } from "./setup.mjs";
import { scratch, simulated } from "./site.mjs";

visit("a whole visit asks only its own host for the site's own files", {}, async (site, context) => {
  const requests = [];
  context.on("request", (request) => requests.push(request));
  await site.page.reload();
  await site.choose(...simulated(1500));
  for (const place of ["Papers", "Compare models", "Data"]) await site.go(place);
  await site.save("Report to print");
  assert.ok(requests.some((request) => request.url().endsWith("neural-worker_bg.wasm")));
  for (const request of requests) {
    assert.ok(request.url().replace(/^blob:/, "").startsWith(new URL(server.url).origin), request.url());
    assert.ok(request.method() === "GET" && !request.url().includes("?"), request.url());
  }
});

visit("the policy keeps the page, its workers and a link from another origin", { allow: /Content Security Policy/i }, async (site) => {
  const elsewhere = await serve(scratch);
  try {
    await site.choose(...simulated(300));
    await site.settled();
    assert.ok(site.page.workers().length >= 2);
    for (const place of [site.page, ...site.page.workers()]) {
      const reach = (url) => fetch(url, { mode: "no-cors" }).then(() => "reached", () => "refused");
      assert.equal(await place.evaluate(reach, elsewhere.url), "refused");
    }
    await site.page.goto(`${server.url}#data=${elsewhere.url}x.csv`);
    assert.match(await site.text(".error"), /must lie on the same host/);
    assert.deepEqual(elsewhere.requests, []);
  } finally {
    elsewhere.close();
  }
});
