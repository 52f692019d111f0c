import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findProgram, serve } from "./browser.mjs";
import { DIST } from "./site.mjs";

// Playwright drives only its own build of Firefox; Puppeteer drives any.
test("the example is forecast and back-tested in Firefox", async () => {
  const server = await serve(DIST);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox", "firefox-esr") });
  try {
    const page = await browser.newPage();
    const shows = (pattern) => page.waitForFunction((source) => new RegExp(source).test(document.body.innerText), { timeout: 180_000 }, pattern.source);
    await page.goto(server.url);
    await page.locator(".drop-zone button").click();
    await shows(/These 6,000 papers can expect[^]*Run from the end of 2019/);
    await page.locator("nav button:nth-child(3)").click();
    await shows(/nncp used: device CPU/);
    assert.ok(await page.$eval("#horizon canvas", (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)));
  } finally {
    await browser.close();
    server.close();
  }
});
