// SPDX-License-Identifier: Apache-2.0
import type { Options } from 'umber-wgsl';

export interface Tab {
  label: string;
  extension: string;
  options?: Options;
}

/** Links hold these keys, so they never change. */
export const TABS = {
  spirv: { label: 'SPIR-V', extension: 'spv', options: { target: 'spirv' } },
  msl: { label: 'MSL', extension: 'metal', options: { target: 'msl' } },
  hlsl: { label: 'HLSL', extension: 'hlsl', options: { target: 'hlsl' } },
  'hlsl-fxc': { label: 'FXC', extension: 'hlsl', options: { target: 'hlsl-fxc' } },
  glsl: { label: 'GLSL', extension: 'glsl', options: { target: 'glsl', glslDesktop: true } },
  webgl: { label: 'WebGL', extension: 'glsl', options: { target: 'glsl', glslVersion: '300es' } },
  wgsl: { label: 'Minified', extension: 'wgsl', options: { target: 'wgsl', minify: true } },
  layout: { label: 'Layout', extension: 'json' },
  reflection: { label: 'Reflection', extension: 'json' },
} satisfies Record<string, Tab>;

export type TabName = keyof typeof TABS;
