// SPDX-License-Identifier: Apache-2.0
//
// Compiles a fragment shader for the preview, with a vertex shader that covers the screen.
import { type EntryPointInfo, type Reflection, UmberError, compilePipeline } from 'umber-wgsl';
import type { HiddenValue, Slot } from 'umber-wgsl';
import { type BufferType, buffersOf } from 'umber-wgsl/buffers';

export interface Scene {
  vertex: string;
  fragment: string;
  /** Those of uniform buffers have their variable. */
  slots: (Slot & { variable?: [name: string, type: BufferType] })[];
  hiddenValues: HiddenValue[];
  immediateSize: number;
}

// The least that WebGL 2 allows a uniform block.
const MOST_UNIFORM_BYTES = 16384;

/** Each input of the fragment shader gets as much of (u, v, 0, 1) as it can hold. */
function vertexShaderFor({ inputs }: EntryPointInfo, { types }: Reflection): string {
  const varyings = inputs.filter((input) => input.location !== undefined);
  const members = varyings.map(
    ({ location, interpolation, sampling, type }, i) =>
      `@location(${location}) @interpolate(${interpolation}, ${sampling}) v${i}: ${types[type].name},`,
  );
  const values = varyings.map(
    ({ type, components }) => `${types[type].name}(point.${'xyzw'.slice(0, components)})`,
  );
  return `
    struct Varyings { @builtin(position) position: vec4f, ${members.join(' ')} }
    @vertex fn cover(@builtin(vertex_index) i: u32) -> Varyings {
      let point = vec4f(f32(i & 1) * 2, f32(i & 2), 0, 1);
      return Varyings(vec4f(point.x * 2 - 1, 1 - point.y * 2, 0, 1), ${values.join()});
    }`;
}

/** The scene, or why there is none. */
export function sceneOf(
  source: string,
  reflection: Reflection,
  chosen: string,
  overrides: Record<string, number>,
): Scene | string {
  const candidates = reflection.entryPoints.filter(({ stage }) => stage === 'fragment');
  const entryPoint = candidates.find(({ name }) => name === chosen) ?? candidates[0];
  if (entryPoint === undefined) return 'Write a @fragment entry point to see it drawn here.';
  if (!entryPoint.outputs.some(({ location, scalar }) => location === 0 && scalar === 'f32')) {
    return 'The preview shows a colour of f32 at @location(0).';
  }
  const used = entryPoint.variables.map((index) => reflection.variables[index]);
  for (const { name, kind, dimension, sampleType, minBindingSize = 0 } of used) {
    if (
      dimension &&
      !(kind === 'sampled-texture' && dimension === '2d' && sampleType === 'float')
    ) {
      return `The preview can bind only a texture_2d<f32>, which '${name}' is not.`;
    }
    if (kind === 'uniform-buffer' && minBindingSize > MOST_UNIFORM_BYTES) {
      return `'${name}' is larger than the 16 KiB that WebGL 2 is sure to allow.`;
    }
  }

  try {
    const { vertex, fragment } = compilePipeline(
      {
        vertex: { shader: vertexShaderFor(entryPoint, reflection) },
        fragment: { shader: source, entryPoint: entryPoint.name, overrides },
      },
      { target: 'glsl', glslVersion: '300es', glslPlainUniforms: true, flipY: false },
    );
    const buffers = buffersOf(reflection);
    const slots = fragment.slots.map((slot): Scene['slots'][number] => {
      if (slot.kind !== 'uniform-buffer') return slot;
      const { name } = used.find(
        ({ group, binding }) => group === slot.source.group && binding === slot.source.binding,
      )!;
      return { ...slot, variable: [name, buffers[name]] };
    });
    const { hiddenValues, immediateSize } = fragment;
    return { vertex: vertex.code, fragment: fragment.code, slots, hiddenValues, immediateSize };
  } catch (error) {
    if (!(error instanceof UmberError)) throw error;
    const { message } = error.diagnostics.find(({ severity }) => severity === 'error')!;
    return `No preview: ${message}.`;
  }
}
