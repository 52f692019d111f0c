// Times one visit to the built page. With `#interact` it times the table of papers, exports and reopening instead.
//
//     node page.mjs '#' FILE...
import { readFileSync } from "node:fs";
import { launch, serve } from "../../tests/e2e/browser.mjs";
import { DIST, Site } from "../../tests/e2e/site.mjs";

const [mode, ...files] = process.argv.slice(2);
const [server, browser] = await Promise.all([serve(DIST), launch()]);
const hash = mode === "#interact" ? `#models=${encodeURIComponent('["damped"]')}` : mode;
const site = await Site.open(await browser.newContext({ viewport: { width: 1280, height: 900 } }), server.url + hash);
const { page } = site;
/** @type {{ work: string, seconds: number, note?: string }[]} */
const steps = [];
page.setDefaultTimeout(1_200_000);

/**
 * Notes the time from `started` until `done`.
 * @param {string} work
 * @param {Promise<unknown>} done
 */
async function note(work, done, started = performance.now()) {
  await done;
  steps.push({ work, seconds: (performance.now() - started) / 1000 });
}

/** The private memory of the renderers, which hold the page and all its workers, in megabytes. */
async function memory() {
  const { processInfo } = await processes.send("SystemInfo.getProcessInfo");
  const own = (/** @type {{ id: number }} */ { id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)?.[1] ?? 0);
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, process) => sum + own(process), 0) / 1000;
}

/**
 * In the page: acts on an element, and waits until a frame shows a change in another.
 * @param {{ on: string, watch: string, type?: string }} action
 * @returns {Promise<number>}
 */
function react({ on, watch, type }) {
  const element = /** @type {HTMLInputElement} */ (document.querySelector(on));
  const shown = () => document.querySelector(watch)?.textContent;
  const [before, started] = [shown(), performance.now()];
  if (type === undefined) element.click();
  else Object.assign(element, { value: type }).dispatchEvent(new Event("input", { bubbles: true }));
  return new Promise((resolve) => {
    const look = () => (shown() && shown() !== before ? resolve((performance.now() - started) / 1000) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
}

async function interact() {
  await site.go("Papers");
  const list = ".papers .body";
  const actions = {
    "sorting by citations": { on: ".head .number button", watch: list },
    "sorting by title": { on: ".head .paper button", watch: list },
    searching: { on: "input[type=search]", watch: list, type: "paper 77" },
    "choosing a paper, and drawing it": { on: `${list} .paper button`, watch: "#selection h3" },
  };
  for (const [work, action] of Object.entries(actions)) {
    await page.waitForTimeout(2500);
    steps.push({ work, seconds: await page.evaluate(react, action) });
  }
  await site.settled();
  for (const item of ["Forecasts as CSV", "Forecasts as Excel", "Report to print", "Project"]) await note(`saving: ${item}`, site.save(item));
  await page.goto("about:blank");
  await note("reopening after a reload", page.goto(server.url).then(() => page.locator("#trust .lead").waitFor()));
}

const processes = await browser.newBrowserCDPSession();
await page.waitForFunction(() => navigator.serviceWorker.controller);
await page.evaluate(() => {
  const observer = new PerformanceObserver((tasks) => {
    const { dataset } = document.documentElement;
    dataset.longest = String(Math.max(Number(dataset.longest ?? 0), ...tasks.getEntries().map((task) => task.duration)));
  });
  observer.observe({ type: "longtask" });
});
let peak = 0;
const watching = setInterval(() => memory().then((now) => (peak = Math.max(peak, now)), () => {}), 500);
const started = performance.now();
await site.drop(...files);
await note("first answer", page.locator("#forecast .lead").waitFor(), started);
await note("full forecast", page.locator("#forecast figcaption", { hasText: "ageing curve" }).waitFor(), started);
await note("its test, and a back-test of every model", site.settled(1_200_000), started);
clearInterval(watching);
if (mode === "#interact") {
  steps.length = 0;
  await interact();
} else {
  await site.go("Compare models");
  const longest = Number(await page.locator("html").getAttribute("data-longest"));
  steps[2].note = `${peak.toFixed(0)} MB; the main thread's longest task ${longest ? `${longest} ms` : "under 50 ms"}`;
  const ranked = page.getByRole("group", { name: "Models, best first" });
  for (const row of (await ranked.count()) ? await site.table("Models, best first") : []) {
    if (row.Model === "ppi" || row.Model === "nncp") steps.push({ work: `of which \`${row.Model}\`, in worker time`, seconds: Number(row.Seconds) });
  }
}
console.log(JSON.stringify(steps));
await browser.close();
server.close();
