#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Reads a JSON array of WGSL sources, and writes an array with Tint's first error for each, or "",
// to the file that the argument names. Dawn prints its warnings to standard output.
import { readFileSync, writeFileSync } from 'node:fs';
import { create } from './package/index.js';

const gpu = create(['backend=null', 'enable-dawn-features=allow_unsafe_apis']);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('Dawn found no adapter');
// The device lives only as long as these do.
Object.assign(globalThis, { gpu, adapter });
const requiredFeatures = /** @type {GPUFeatureName[]} */ ([...adapter.features]);
const device = await adapter.requestDevice({ requiredFeatures });

/** @type {string[]} */
const errors = [];
for (const code of JSON.parse(readFileSync(0, 'utf8'))) {
  device.pushErrorScope('validation');
  device.createShaderModule({ code });
  errors.push((await device.popErrorScope())?.message ?? '');
}
writeFileSync(process.argv[2], JSON.stringify(errors));
process.exit(0);
