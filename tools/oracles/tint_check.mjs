#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Reads a JSON array of WGSL sources. For each, writes a line of JSON with Tint's first error, or
// "", to the file that the argument names. Dawn prints its warnings to standard output.
import { openSync, readFileSync, writeSync } from 'node:fs';
import { create } from './package/index.js';

const gpu = create(['backend=null', 'enable-dawn-features=allow_unsafe_apis']);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('Dawn found no adapter');
// The device lives only as long as these do.
Object.assign(globalThis, { gpu, adapter });
const requiredFeatures = /** @type {GPUFeatureName[]} */ ([...adapter.features]);
const device = await adapter.requestDevice({ requiredFeatures });

const answers = openSync(process.argv[2], 'w');
for (const code of JSON.parse(readFileSync(0, 'utf8'))) {
  device.pushErrorScope('validation');
  device.createShaderModule({ code });
  writeSync(answers, JSON.stringify((await device.popErrorScope())?.message ?? '') + '\n');
}
process.exit(0);
