// Times the booster in Chromium, with the years dealt out to workers. bench/trees.py fills the folder.
//
//     node trees.mjs FOLDER FEATURES poisson|squared WORKERS
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { launch, serve } from "../../tests/e2e/browser.mjs";

const WORKER = `
import start, { boost } from "./boost.js";
const read = async (name) => new Float32Array(await (await fetch(name + ".f32")).arrayBuffer());
const [training, targets, test] = await Promise.all(["training", "targets", "test"].map(read));
await start();
onmessage = ({ data: [features, poisson, index, of] }) => {
  const rows = training.length / features;
  const start = (index) => rows * Math.round((index * targets.length) / rows / of);
  const own = targets.subarray(start(index), start(index + 1));
  postMessage(boost(training, own, test, features, poisson));
};
postMessage("ready");`;

/** @param {{ features: number, poisson: boolean, count: number }} job */
async function inPage({ features, poisson, count }) {
  const workers = Array.from({ length: count }, () => new Worker("share.js", { type: "module" }));
  /** @type {(worker: Worker) => Promise<Float32Array>} */
  const reply = (worker) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  const replies = () => Promise.all(workers.map(reply));
  await replies();
  const started = performance.now();
  workers.forEach((worker, index) => worker.postMessage([features, poisson, index, count]));
  const parts = await replies();
  return { seconds: (performance.now() - started) / 1000, predicted: parts.flatMap((part) => [...part]).join() };
}

const [folder, features, loss, workers] = process.argv.slice(2);
const server = await serve(folder, new Map([["index.html", "<!doctype html>"], ["share.js", WORKER]]));
const browser = await launch();
const page = await browser.newPage();
await page.goto(server.url);
const job = { features: Number(features), poisson: loss === "poisson", count: Number(workers) };
const { seconds, predicted } = await page.evaluate(inPage, job);
await writeFile(path.join(folder, "predicted.f32"), new Float32Array(predicted.split(",").map(Number)));
console.log(seconds);
await browser.close();
server.close();
