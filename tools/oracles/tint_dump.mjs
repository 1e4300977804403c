#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Reads a JSON array of {code, entryPoint, constants}, and makes each compute pipeline on Vulkan.
// Dawn then prints the SPIR-V that Tint wrote, as assembly.
import { readFileSync } from 'node:fs';
import { create } from './package/index.js';

// Each of these would leave a guard to the device, or use a feature that is optional.
const off = ['vulkan_use_buffer_robust_access_2', 'vulkan_use_image_robust_access_2',
             'use_vulkan_zero_initialize_workgroup_memory_extension', 'use_vulkan_memory_model',
             'use_spirv_1_4', 'use_spirv_reconvergence_mode'];
const gpu = create(['backend=vulkan', `disable-dawn-features=${off}`,
                    'enable-dawn-features=allow_unsafe_apis,dump_shaders,disable_symbol_renaming']);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('Dawn found no adapter');
// The device lives only as long as these do.
Object.assign(globalThis, { gpu, adapter });
const { maxStorageBuffersPerShaderStage, maxComputeWorkgroupStorageSize } = adapter.limits;
const device = await adapter.requestDevice({
  requiredFeatures: /** @type {GPUFeatureName[]} */ (['shader-f16', 'subgroups']),
  requiredLimits: { maxStorageBuffersPerShaderStage, maxComputeWorkgroupStorageSize },
});

for (const { code, entryPoint, constants } of JSON.parse(readFileSync(0, 'utf8'))) {
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  device.createComputePipeline({ layout: 'auto', compute: { module, entryPoint, constants } });
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
}
process.exit(0);
