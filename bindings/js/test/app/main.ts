// SPDX-License-Identifier: Apache-2.0
//
// Runs an imported shader on the GPU, with nothing but what the import says of it.
import { compile, layout } from 'umber-wgsl';
import { pack, sizeOf, unpack } from 'umber-wgsl/buffers';
import shader from './shaders/main.wesl';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const bindGroupLayouts = shader.layout.bindGroupLayouts.map((group) =>
  device.createBindGroupLayout(group),
);
const pipeline = device.createComputePipeline({
  layout: device.createPipelineLayout({ bindGroupLayouts }),
  compute: { module: device.createShaderModule(shader) },
});

const bytes = pack(shader.buffers.scene, {
  turn: [0, 1, 0, 0, 0, 1, 1, 0, 0],
  lights: [
    { power: 2, color: [1, 2, 3] },
    { power: 1, color: [4, 0, 0] },
  ],
});
const size = sizeOf(shader.buffers.total);
const { STORAGE, COPY_DST, COPY_SRC, MAP_READ } = GPUBufferUsage;
const scene = device.createBuffer({ size: bytes.byteLength, usage: STORAGE | COPY_DST });
const total = device.createBuffer({ size, usage: STORAGE | COPY_SRC });
const copy = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
device.queue.writeBuffer(scene, 0, bytes);

const encoder = device.createCommandEncoder();
const pass = encoder.beginComputePass();
const entries = [scene, total].map((buffer, binding) => ({ binding, resource: { buffer } }));
pass.setPipeline(pipeline);
pass.setBindGroup(0, device.createBindGroup({ layout: bindGroupLayouts[0], entries }));
pass.dispatchWorkgroups(1);
pass.end();
encoder.copyBufferToBuffer(total, 0, copy, 0, size);
device.queue.submit([encoder.finish()]);
await copy.mapAsync(GPUMapMode.READ);
const { count, color } = unpack(shader.buffers.total, copy.getMappedRange());

// The compiler itself runs in a page too.
layout(shader.code, { limits: device.limits });
const isMetal = compile(shader.code, { target: 'msl' }).code.includes('kernel void add_lights');
document.querySelector('output')!.value = `${count} lights: ${Array.from(color)}; ${isMetal}`;
