#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Reads a JSON array of {device, layout, buffers, targets, vertex, fragment, compute}, and asks Dawn
// to make each pipeline. `device` is {featureLevel, features, limits}, where null features are all.
// `layout` is as Umber writes it, or null for "auto". A stage is {code, entryPoint, constants}.
// For each, writes a line of JSON with the first error, or "", to the file that the argument names.
import { openSync, readFileSync, writeSync } from 'node:fs';
import { create } from './package/index.js';

const gpu = create(['backend=null', 'enable-dawn-features=allow_unsafe_apis']);
/** @type {Map<string, {adapter: GPUAdapter, device: GPUDevice}>} */
const devices = new Map();
// A device lives only as long as these do.
Object.assign(globalThis, { gpu, devices });

/** @param {{featureLevel: string, features: GPUFeatureName[]?, limits: Record<string, number>}} wanted */
async function deviceFor(wanted) {
  const key = JSON.stringify(wanted);
  const known = devices.get(key);
  if (known) return known.device;
  const adapter = await gpu.requestAdapter({ featureLevel: wanted.featureLevel });
  if (!adapter) throw new Error('Dawn found no adapter');
  const all = [...adapter.features].filter((name) => name !== 'core-features-and-limits');
  const requiredFeatures = wanted.features ?? /** @type {GPUFeatureName[]} */ (all);
  const device = await adapter.requestDevice({ requiredFeatures, requiredLimits: wanted.limits });
  devices.set(key, { adapter, device });
  return device;
}

/**
 * @param {GPUDevice} device
 * @param {any} job
 */
function makePipeline(device, job) {
  /** @param {any} stage */
  const stageOf = (stage) => ({ ...stage, module: device.createShaderModule({ code: stage.code }) });
  /** @param {GPUBindGroupLayoutDescriptor} group */
  const groupOf = (group) => group && device.createBindGroupLayout(group);
  /** @type {GPUPipelineLayout | 'auto'} */
  const layout = job.layout === null ? 'auto' : device.createPipelineLayout(
    { ...job.layout, bindGroupLayouts: job.layout.bindGroupLayouts.map(groupOf) });
  if (job.compute) {
    device.createComputePipeline({ layout, compute: stageOf(job.compute) });
    return;
  }
  device.createRenderPipeline({
    layout,
    vertex: { ...stageOf(job.vertex), buffers: job.layout?.vertexBuffers ?? job.buffers },
    ...(job.fragment && { fragment: { ...stageOf(job.fragment), targets: job.targets } }),
    depthStencil: { format: 'depth24plus', depthWriteEnabled: true, depthCompare: 'always' },
  });
}

/** @param {any} job */
async function firstError(job) {
  try {
    const device = await deviceFor(job.device);
    device.pushErrorScope('validation');
    let error;
    try {
      makePipeline(device, job);
    } finally {
      error = await device.popErrorScope();
    }
    return error?.message ?? '';
  } catch (thrown) {
    return String(thrown);
  }
}

const answers = openSync(process.argv[2], 'w');
for (const job of JSON.parse(readFileSync(0, 'utf8'))) {
  writeSync(answers, JSON.stringify(await firstError(job)) + '\n');
}
process.exit(0);
