// Times NNCP training in one Chromium, ours and TensorFlow.js's in turns. bench/network.py fills the folder.
//
//     node network.mjs FOLDER wasm|webgpu UNITS EPOCHS ROUNDS
import { readFile } from "node:fs/promises";
import { launch, serve } from "../../tests/e2e/browser.mjs";

const [folder, backend, units, epochs, rounds] = process.argv.slice(2);
const scripts = [
  "tfjs/dist/tf.min.js",
  "tfjs-backend-wasm/dist/tf-backend-wasm.min.js",
  "tfjs-backend-webgpu/dist/tf-backend-webgpu.min.js",
];

/** @type {Map<string, string | Buffer>} */
const files = new Map([["index.html", scripts.map((script) => `<script src="${script}"></script>`).join("")]]);
files.set("network-page.mjs", await readFile(new URL("network-page.mjs", import.meta.url)));
for (const name of [...scripts, "tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm"]) {
  files.set(name, await readFile(new URL(`../../node_modules/@tensorflow/${name}`, import.meta.url)));
}

const server = await serve(folder, files);
const browser = await launch(backend === "webgpu" ? ["--enable-unsafe-webgpu", "--enable-features=Vulkan"] : []);
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const job = { backend, units: Number(units), epochs: Number(epochs), rounds: Number(rounds) };
  const results = await page.evaluate(`import("./network-page.mjs").then((page) => page.race(${JSON.stringify(job)}))`);
  console.log(JSON.stringify(results));
} finally {
  await browser.close();
  server.close();
}
