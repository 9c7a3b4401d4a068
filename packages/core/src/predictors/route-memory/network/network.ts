// A small dense network. model.ts gives its shape and its file format, and shipped-weights.ts its default weights.
// A layer runs in WebAssembly SIMD (dense.wat, assembled into dense-wasm.ts), or else in plain JavaScript.
import { DENSE_WASM } from './dense-wasm.js';
import { LAYERS } from './model.js';

/** Dense layers, with a rectifier after each but the last. */
export interface Network {
  readonly inputs: Float32Array;
  /** Returns the outputs for `inputs`. The next call overwrites them. */
  run(): Float32Array;
}

/** Runs one layer within `memory`, as dense.wat describes. */
interface Kernel {
  memory: { buffer: ArrayBuffer };
  dense(inputs: number, inputBytes: number, weights: number, outputs: number, outputBytes: number, floor: number): void;
}

// Core's types know of no host.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

function wasmKernel(): Kernel | undefined {
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(DENSE_WASM))).exports;
  } catch {
    // The page's Content Security Policy forbids WebAssembly, or the browser has no SIMD.
    return undefined;
  }
}

function plainKernel(): Kernel {
  const floats = new Float32Array(2 ** 14);
  return {
    memory: floats,
    dense(inputs, inputBytes, weights, outputs, outputBytes, floor): void {
      for (let column = 0; column < outputBytes; column += 4) {
        let sum = 0;
        let at = weights + column;
        for (let i = 0; i < inputBytes; i += 4, at += outputBytes) sum += floats[(inputs + i) >> 2] * floats[at >> 2];
        floats[(outputs + column) >> 2] = Math.max(floor, sum + floats[at >> 2]);
      }
    },
  };
}

/** The memory holds the weights, and after them each layer's values in turn. */
export function createNetwork(weights: Float32Array): Network {
  const { memory, dense } = wasmKernel() ?? plainKernel();
  const floats = new Float32Array(memory.buffer);
  floats.set(weights);
  const last = LAYERS.length - 1;
  const end = LAYERS.reduce((sum, units) => sum + units, weights.length);
  const outputs = floats.subarray(end - LAYERS[last], end);
  return {
    inputs: floats.subarray(weights.length, weights.length + LAYERS[0]),
    run(): Float32Array {
      for (let layer = 1, from = weights.byteLength, at = 0; layer <= last; layer++) {
        const inputBytes = 4 * LAYERS[layer - 1];
        dense(from, inputBytes, at, from + inputBytes, 4 * LAYERS[layer], layer < last ? 0 : -Infinity);
        from += inputBytes;
        at += (inputBytes + 4) * LAYERS[layer];
      }
      return outputs;
    },
  };
}
