// SPDX-License-Identifier: Apache-2.0
//
// Host code is what the native command writes, which the project's other tests compile and run.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { hostClass, integrationHeader } from 'umber-wgsl/host';
import { NATIVE, failureOf, folderWith } from './support.js';

const SOURCE = `
  enable f16;
  const tenth = 0.1h;
  override width: u32;
  struct Light { power: f32, color: vec3f }
  @group(0) @binding(0) var<storage, read_write> lights: array<Light>;
  @group(1) @binding(0) var image: texture_2d<f32>;
  @group(1) @binding(1) var taps: sampler;
  @compute @workgroup_size(width) fn dim() { lights[0].power /= 2; }
  @vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
  @vertex fn other() -> @builtin(position) vec4f { return vec4f(1); }
  @fragment fn paint() -> @location(0) vec4f { return textureSample(image, taps, vec2f()); }`;
const overrides = { width: 8 };

/** @type {(t: import('node:test').TestContext, flags: string, ...outputs: string[]) => string[]} */
function natively(t, flags, ...outputs) {
  const cwd = folderWith(t, { 'a.wgsl': SOURCE });
  execFileSync(NATIVE, `a.wgsl --overrides width=8 ${flags}`.split(' '), { cwd });
  return outputs.map((name) => readFileSync(join(cwd, name), 'utf8'));
}

test('an integration header', (t) => {
  const bare = integrationHeader(SOURCE, { overrides });
  assert.deepEqual([bare.header], natively(t, '-o shader.h', 'shader.h'));
  const options = { overrides, name: 'sun', sharedStructs: 'sky' };
  const { header } = integrationHeader(SOURCE, { ...options, target: 'msl' });
  assert.deepEqual([header], natively(t, '-o sun.h --target msl --shared-structs sky', 'sun.h'));
});

test('a host class', (t) => {
  const { header, source } = hostClass(SOURCE, {
    overrides,
    name: 'sun',
    services: ['scan'],
    renderPipelines: [{ vertex: 'place', fragment: 'paint' }],
    unfilterableTextures: [{ group: 1, binding: 0 }],
  });
  const flags = '-f host -o sun --services scan --pipeline place,paint --unfilterable-textures 1:0';
  assert.deepEqual([header, source], natively(t, flags, 'sun.h', 'sun.cpp'));
});

test('a project', () => {
  const files = {
    'app/main.wesl': '@compute @workgroup_size(package::sizes::width) fn main() {}',
    'app/sizes.wesl': '@if(WIDE) const width = 123;',
  };
  const project = { root: 'app/main.wesl', files, features: { WIDE: true } };
  assert.match(integrationHeader(project).header, /123, 1, 1/);
});

test('faults', () => {
  assert.match(failureOf(() => hostClass({ name: 'a', text: 'fn' })).report, /^a:1:3: error/);
  const renderPipelines = [{ vertex: 'absent' }];
  assert.match(failureOf(() => hostClass(SOURCE, { overrides, renderPipelines })).report, /absent/);
  // @ts-expect-error There is no such service.
  assert.match(failureOf(() => hostClass(SOURCE, { services: ['name'] })).report, /service 'name'/);
  // @ts-expect-error A header has no services.
  assert.match(failureOf(() => integrationHeader(SOURCE, { services: [] })).report, /services/);
});
