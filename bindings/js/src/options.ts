// SPDX-License-Identifier: Apache-2.0
//
// The options of umber/options.h and umber/layout.h, which say more of each, in camel case.
import type { BindingPoint, HiddenKind, PipelineLayout } from './types.js';

export interface ParseOptions {
  /** Such as `['f16']`. By default, all that are standard. */
  allowedExtensions?: string[];
  /** `wgpu` allows and turns on what naga takes with no directive. */
  dialect?: 'webgpu' | 'wgpu';
}

export type Target = 'spirv' | 'msl' | 'hlsl' | 'hlsl-fxc' | 'glsl' | 'wgsl';

/** The GPU that will run the code. What is left unsaid is taken at its worst. */
export interface Device {
  vendor?: string | number;
  id?: number;
  mesa?: boolean;
  driver?: string;
  system?: 'windows' | 'linux' | 'android' | 'macos' | 'ios';
  systemVersion?: string;
  bits?: 32 | 64;
}

/** The defaults are safe for untrusted shaders. Each `disable` switch gives up a guarantee. */
export interface Options extends ParseOptions {
  /** By default `spirv`. */
  target?: Target;
  /** Needless if there is just one. For WGSL, leaving it out means the whole module. */
  entryPoint?: string;
  entryPointName?: string;
  /** By name or id. */
  overrides?: Record<string, number | boolean>;

  bindings?: { source: BindingPoint; target: BindingPoint }[];
  externalTextures?: Record<'source' | 'plane0' | 'plane1' | 'parameters', BindingPoint>[];
  bindingArraySizes?: { resource: BindingPoint; count: number }[];
  hiddenValues?: { kind: HiddenKind; offset?: number; resource?: BindingPoint }[];
  immediateOffset?: number;
  immediateSize?: number;
  immediateBinding?: BindingPoint;

  /** Turns vertex pulling on. */
  vertexBuffers?: {
    slot: number;
    stride: number;
    perInstance?: boolean;
    attributes: { location: number; offset: number; format: string }[];
  }[];
  bgraLocations?: number[];
  droppedVertexOutputs?: number[];
  emitPointSize?: boolean;
  sampleMask?: number;
  flipY?: boolean;
  remapDepth?: boolean;
  pixelCenterLocation?: number;

  renameAll?: boolean;
  minify?: boolean;
  debugInfo?: boolean;
  fileName?: string;

  disableRobustness?: boolean;
  disableBufferRobustness?: boolean;
  disableTextureRobustness?: boolean;
  robustBindings?: BindingPoint[];
  disableWorkgroupInit?: boolean;
  disableIntegerGuards?: boolean;
  disableLoopBounds?: boolean;
  disableRangeAnalysis?: boolean;

  spirvVersion?: '1.3' | '1.4';
  specConstants?: boolean;
  nativeDiscard?: boolean;
  nativeWorkgroupInit?: boolean;
  nativeF16Io?: boolean;
  nativePackedDot?: boolean;
  vulkanMemoryModel?: boolean;
  maximalReconvergence?: boolean;
  subgroupUniformControlFlow?: boolean;

  /** The newest that the code may need, such as `'3.1'`. */
  mslVersion?: string;
  argumentBuffers?: { group: number; index: number }[];

  /** Such as `'6.2'`. */
  hlslShaderModel?: string;

  glslDesktop?: boolean;
  /** `'300es'` is WebGL 2's. A number from 330 on is a desktop version. */
  glslVersion?: '300es' | '310es' | '320es' | number;
  glslPlainUniforms?: boolean;
  combinedSamplers?: {
    texture: BindingPoint;
    sampler?: BindingPoint;
    plane?: number;
    name: string;
    unit: number;
  }[];

  /** The most bytes that one step may take. */
  memoryBudget?: number;
  device?: 'any' | Device;
  workarounds?: string[];
}

export interface LayoutOptions {
  /** These may have formats such as `rgba32float`. */
  unfilterableTextures?: BindingPoint[];
  dynamicBuffers?: BindingPoint[];
  /** The shaders are checked against it, and it takes the place of the default layout. */
  layout?: Partial<PipelineLayout<string>>;
  /**
   * What passes these limits is an error. It may be a device's `limits`, and may have
   * `featureLevel: 'compatibility'`. A limit that is left out has its default.
   */
  limits?: object;
}
