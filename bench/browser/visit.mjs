// Times one visit to the built page, from the drop until all its work is done. The hash holds the settings.
//
//     node visit.mjs '#HASH' FILE...
import { readFileSync } from "node:fs";
import { openPage, secondsSince } from "./timing.mjs";

const [hash, ...files] = process.argv.slice(2);
const { site, browser, untilIdle, finish } = await openPage(hash);
const { page } = site;
const processes = await browser.newBrowserCDPSession();

/** The private memory of the renderers, which hold the page and all its workers, in megabytes. */
async function memory() {
  const { processInfo } = await processes.send("SystemInfo.getProcessInfo");
  const own = (/** @type {{ id: number }} */ { id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)?.[1] ?? 0);
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, process) => sum + own(process), 0) / 1000;
}

await page.evaluate(() => {
  const observer = new PerformanceObserver((tasks) => {
    const { dataset } = document.documentElement;
    dataset.longest = String(Math.max(Number(dataset.longest ?? 0), ...tasks.getEntries().map((task) => task.duration)));
  });
  observer.observe({ type: "longtask" });
});
let megabytes = 0;
const measure = () => memory().then((now) => (megabytes = Math.max(megabytes, now)), () => {});
const [watching, started] = [setInterval(measure, 250), performance.now()];
await site.drop(...files);
await page.waitForFunction(() => document.querySelector("#forecast .lead"));
const first = secondsSince(started);
await page.waitForFunction(() => document.querySelector("#forecast [aria-busy=false]"));
const forecast = secondsSince(started);
const all = await untilIdle(started);
clearInterval(watching);
await measure();

await site.go("Compare models");
const longest = Number(await page.locator("html").getAttribute("data-longest"));
const ranking = (await page.getByRole("group", { name: "Models, best first" }).count()) ? await site.table("Models, best first") : [];
const models = Object.fromEntries(ranking.map((row) => [row.Model, Number(row.Seconds)]));
await finish({ first, forecast, all, megabytes, longest, models });
