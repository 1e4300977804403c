// SPDX-License-Identifier: Apache-2.0
//
// `umber-wgsl/spirv`: turns SPIR-V into WGSL, as docs/spirv-input.md says.
import { type Call, Engine, type Pointer, toText } from './engine.js';
import { UmberError, errorOf } from './error.js';
import type { ParseOptions } from './options.js';
import { putParseOptions, verdictOf } from './program.js';
import type { Reflection } from './reflection.js';
import { readReflection } from './settings.js';
import type { BindingPoint, Findings } from './types.js';

export { UmberError };

/** The choices that a binary leaves open. */
export interface SpirvOptions extends ParseOptions {
  /** Negates the y of a vertex shader's position. */
  flipY?: boolean;
  /** Makes the push constants a uniform buffer, in place of immediate data. */
  pushConstantBuffer?: BindingPoint;
  /** For storage images that declare none. One with no binding is for all the others. */
  imageFormats?: { binding?: BindingPoint; format: string }[];
  depthTextures?: BindingPoint[];
  /** By id. These become constants, and not overrides. */
  specConstants?: Record<number, number>;
  samplerBindingOffset?: number;
  arrayBindingStride?: number;
}

export interface Translation extends Findings {
  /** WGSL. */
  code: string;
  /** A variable's `splitFrom` says where a resource had to be added. */
  reflection: Reflection;
}

const engine = await Engine.load(new URL('./spirv.wasm', import.meta.url));

function putSpirvOptions(call: Call, given: SpirvOptions): Pointer {
  const {
    flipY,
    pushConstantBuffer,
    imageFormats = [],
    depthTextures = [],
    specConstants = {},
    samplerBindingOffset,
    arrayBindingStride,
    ...rest
  } = given;
  const options = putParseOptions(call, rest);
  const set = (name: string, value: string | number | boolean | undefined) => {
    if (value === undefined) return;
    const text = call.putName(String(value));
    call.expectSet(call.c.umber_options_set_spirv(options, call.putName(name), text));
  };
  const spell = (point: BindingPoint) => `${point.group}:${point.binding}`;
  set('flip_y', flipY);
  set('push_constant_buffer', pushConstantBuffer && spell(pushConstantBuffer));
  for (const { binding, format } of imageFormats) {
    set('image_format', binding ? `${spell(binding)}=${format}` : format);
  }
  for (const point of depthTextures) set('depth_texture', spell(point));
  for (const [id, value] of Object.entries(specConstants)) set('spec_constant', `${id}=${value}`);
  set('sampler_binding_offset', samplerBindingOffset);
  set('array_binding_stride', arrayBindingStride);
  return options;
}

/** It throws an `UmberError` if the binary is malformed, or needs what WGSL lacks. */
export function fromSpirv(
  binary: ArrayBuffer | ArrayBufferView,
  options: SpirvOptions = {},
): Translation {
  if (typeof binary?.byteLength !== 'number') {
    throw new TypeError('SPIR-V must be an ArrayBuffer or a typed array');
  }
  const bytes = ArrayBuffer.isView(binary)
    ? new Uint8Array(binary.buffer, binary.byteOffset, binary.byteLength)
    : new Uint8Array(binary);
  if (bytes.length % 4 !== 0) {
    throw errorOf(
      'invalid-spirv',
      `SPIR-V is made of 32-bit words, but this has ${bytes.length} bytes`,
    );
  }
  return engine.run((call) => {
    const settings = putSpirvOptions(call, options);
    const program = call.c.umber_program_from_spirv(
      call.putBytes(bytes),
      bytes.length / 4,
      settings,
    );
    const { ok, ...findings } = verdictOf(call, call.own(program, call.c.umber_program_release));
    if (!ok) throw new UmberError(findings);
    const size = call.putWords([0]);
    const text = call.c.umber_program_source(program, size);
    const code = toText(call.view(text, call.words(size, 1)[0]));
    return { code, reflection: readReflection(call, program), ...findings };
  });
}
