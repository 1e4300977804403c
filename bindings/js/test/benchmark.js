// SPDX-License-Identifier: Apache-2.0
//
// Usage: node benchmark.js SHADER.wgsl..., where umber-wgsl and naga-wasm@30.1.0 are installed.
// Prints the least CPU time of each from source to SPIR-V, once the engine is warm.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { compile, reflect } from 'umber-wgsl';

const PEER = 'naga-wasm';
const { translate } = await import(PEER);

/** In milliseconds, or NaN if the compiler refuses the shader. */
function leastTime(/** @type {() => unknown} */ work) {
  let least = Infinity;
  try {
    for (let round = 0; round < 10; ++round) {
      const start = process.cpuUsage();
      work();
      const { user, system } = process.cpuUsage(start);
      least = Math.min(least, (user + system) / 1000);
    }
  } catch {
    return NaN;
  }
  return least;
}

// The peer writes all entry points into one module, so only a shader with one is the same work.
const sources = process.argv
  .slice(2)
  .map((file) => [basename(file), readFileSync(file, 'utf8')])
  .filter(([, source]) => reflect(source).entryPoints.length === 1);
const measure = () =>
  sources.map(([name, source]) => ({
    name,
    umber: leastTime(() => compile(source)),
    naga: leastTime(() => translate({ from: 'wgsl', source, to: 'spirv' })),
  }));
measure();
const rows = measure();
console.table(rows);
const ratios = rows.map(({ umber, naga }) => Math.log(naga / umber)).filter(Number.isFinite);
console.log(
  `${Math.exp(ratios.reduce((a, b) => a + b) / ratios.length).toFixed(1)} times as fast, on ${ratios.length}`,
);
