// The half of network.mjs that runs in the page.
/** @import * as Tf from "@tensorflow/tfjs" */

/** @type {typeof Tf} */
const tf = Reflect.get(globalThis, "tf");
const [OBSERVED, PREDICTED, BATCH, DROPOUT, LEARNING_RATE] = [6, 9, 256, 0.2, 1e-4];

/** @param {string} name */
async function floats(name) {
  return new Float32Array(await (await fetch(name)).arrayBuffer());
}

/**
 * The network in TensorFlow.js's layers, with weights in the order of our saved file.
 * @param {number} units
 * @param {Float32Array} weights
 */
function peerNetwork(units, weights) {
  const [history, forced] = [OBSERVED, PREDICTED].map((years) => tf.input({ shape: [years, 1] }));
  /** @param {boolean} returnSequences */
  const layer = (returnSequences) =>
    tf.layers.simpleRNN({ units, activation: "relu", recurrentInitializer: "zeros", returnSequences });
  const [encoder, decoder, dense] = [layer(false), layer(true), tf.layers.dense({ units: 1, activation: "relu" })];
  const states = decoder.apply(forced, { initialState: encoder.apply(history) });
  const outputs = /** @type {Tf.SymbolicTensor} */ (dense.apply(states));

  let taken = 0;
  /** @param {number[]} shape */
  const take = (...shape) => tf.tensor(weights.slice(taken, (taken += tf.util.sizeFromShape(shape))), shape);
  for (const recurrent of [encoder, decoder]) {
    const [input, bias, recurrence] = [take(1, units), take(units), take(units, units)];
    recurrent.setWeights([input, recurrence, bias]);
  }
  dense.setWeights([take(units, 1), take(1)]);
  return tf.model({ inputs: [history, forced], outputs });
}

/**
 * @param {Tf.LayersModel} network
 * @param {Tf.Tensor} papers
 * @param {number} epochs
 */
async function peerEpochs(network, papers, epochs) {
  const optimiser = tf.train.rmsprop(LEARNING_RATE, 0.9, 0, 1e-14);
  /** @param {Tf.Tensor} counts */
  const lossOf = (counts) => {
    const inputs = [counts.slice([0, 0], [-1, OBSERVED]), counts.slice([0, OBSERVED - 1], [-1, PREDICTED])];
    const dropped = inputs.map((input) => input.mul(tf.dropout(tf.ones([BATCH, 1, 1]), DROPOUT)));
    const predicted = /** @type {Tf.Tensor} */ (network.apply(dropped));
    return /** @type {Tf.Scalar} */ (tf.losses.meanSquaredError(counts.slice([0, OBSERVED]), predicted));
  };
  const started = performance.now();
  let loss = NaN;
  for (let epoch = 0; epoch < epochs; epoch++) {
    const mean = tf.tidy(() => {
      const shuffled = papers.gather(Array.from(tf.util.createShuffledIndices(papers.shape[0])));
      const batches = tf.split(shuffled, papers.shape[0] / BATCH);
      return tf.stack(batches.map((counts) => optimiser.minimize(() => lossOf(counts), true) ?? NaN)).mean();
    });
    [loss] = await mean.data();
  }
  return { seconds: (performance.now() - started) / 1000, loss };
}

/** @param {{backend: string, units: number, epochs: number, rounds: number}} job */
export async function race({ backend, units, epochs, rounds }) {
  const ours = await import(new URL("network_step.js", import.meta.url).href);
  await ours.default();
  if (!(await tf.setBackend(backend))) throw new Error(`TensorFlow.js has no ${backend} backend here`);
  const [counts, learning, weights] = await Promise.all(
    ["counts", "learning", "weights"].map((name) => floats(`network-${name}.f32`)),
  );
  const papers = tf.tensor(learning).reshape([-1, OBSERVED + PREDICTED, 1]);
  await peerEpochs(peerNetwork(units, weights), papers.slice(0, 2 * BATCH), 1);
  const results = [];
  for (let round = 0; round < rounds; round++) {
    const ourResult = JSON.parse(await ours.measure(counts, units, epochs, backend === "webgpu"));
    results.push([ourResult, await peerEpochs(peerNetwork(units, weights), papers, epochs)]);
  }
  return results;
}
