// What the scripts that time the built page share.
import { launch, serve } from "../../tests/e2e/browser.mjs";
import { CALM, DIST, Site } from "../../tests/e2e/site.mjs";

const PATIENCE = 1_200_000;

/** @param {number} started */
export const secondsSince = (started) => (performance.now() - started) / 1000;

/**
 * The first screen, once the workers' code has arrived.
 * @param {string} hash
 */
export async function openPage(hash) {
  const [server, browser] = await Promise.all([serve(DIST), launch()]);
  const site = await Site.open(await browser.newContext({ viewport: { width: 1280, height: 900 } }), server.url + hash);
  site.page.setDefaultTimeout(PATIENCE);
  await site.page.waitForFunction(() => navigator.serviceWorker.controller);
  /** @param {number} started */
  const untilIdle = (started) => site.settled(PATIENCE).then(() => secondsSince(started + CALM));
  /**
   * Prints the result, unless some work failed and so ended early.
   * @param {unknown} result
   */
  const finish = async (result) => {
    const trouble = [...site.errors, ...(await site.page.locator(".message").allInnerTexts())];
    await browser.close();
    server.close();
    if (trouble.length) throw new Error(trouble.join("\n"));
    console.log(JSON.stringify(result));
  };
  return { site, browser, url: server.url, untilIdle, finish };
}
