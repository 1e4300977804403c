#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Reads a JSON array of {code, buffers: [{hex, offset, size}]}, and runs each as one workgroup on
// Vulkan, with buffer N at binding N. For each, writes a line of JSON with an error or the buffers,
// to the file that the argument names.
/* global GPUBufferUsage, GPUMapMode */
import { openSync, readFileSync, writeSync } from 'node:fs';
import { create, globals } from './package/index.js';

Object.assign(globalThis, globals);
const Usage = GPUBufferUsage;
// Left to the device, an access out of range would be dropped and not clamped.
const gpu = create(['backend=vulkan', 'enable-dawn-features=allow_unsafe_apis',
                    'disable-dawn-features=vulkan_use_buffer_robust_access_2']);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('Dawn found no adapter');
// The device lives only as long as these do.
Object.assign(globalThis, { gpu, adapter });
const device = await adapter.requestDevice();

/** @param {{code: string, buffers: {hex: string, offset: number, size: number}[]}} job */
async function run({ code, buffers }) {
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const entries = buffers.map(({ hex, offset, size }, binding) => {
    const usage = Usage.STORAGE | Usage.UNIFORM | Usage.COPY_SRC | Usage.COPY_DST;
    const buffer = device.createBuffer({ size: hex.length / 2, usage });
    device.queue.writeBuffer(buffer, 0, Uint8Array.from(Buffer.from(hex, 'hex')));
    return { binding, resource: { buffer, offset, size } };
  });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  const copies = entries.map(({ resource: { buffer } }) => {
    const copy = device.createBuffer({ size: buffer.size, usage: Usage.MAP_READ | Usage.COPY_DST });
    encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
    return copy;
  });
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) return error.message;
  await Promise.all(copies.map((copy) => copy.mapAsync(GPUMapMode.READ)));
  return copies.map((copy) => Buffer.from(copy.getMappedRange()).toString('hex'));
}

const answers = openSync(process.argv[2], 'w');
for (const job of JSON.parse(readFileSync(0, 'utf8'))) {
  writeSync(answers, JSON.stringify(await run(job)) + '\n');
}
process.exit(0);
