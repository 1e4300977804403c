#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Times Tint's front end, through Dawn's createShaderModule. Prints a line for each file that is
// named: its least time in microseconds, or "refused".
import { readFileSync } from 'node:fs';
import { create } from './package/index.js';

const runs = 30;

const gpu = create(['backend=null']);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('Dawn found no adapter');
// The device lives only as long as these do.
Object.assign(globalThis, { gpu, adapter });
const device = await adapter.requestDevice();

/** @type {string[]} */
const lines = [];
for (const path of process.argv.slice(2)) {
  const source = readFileSync(path, 'utf8');
  let least = Infinity;
  device.pushErrorScope('validation');
  for (let run = 0; run < runs; run++) {
    // The comment defeats Dawn's cache.
    const code = `// ${run}\n${source}`;
    const start = performance.now();
    device.createShaderModule({ code });
    least = Math.min(least, performance.now() - start);
  }
  lines.push((await device.popErrorScope()) ? 'refused' : String(least * 1000));
}
process.stdout.write(lines.join('\n'), () => process.exit(0));
