// SPDX-License-Identifier: Apache-2.0
//
// The JSON of docs/reflection.schema.json, in camel case. A number that stands for a type, a
// variable, an override, a function or an entry point is an index into that list.
import type { BindingPoint, Stage } from './types.js';

export interface Reflection {
  entryPoints: EntryPointInfo[];
  variables: VariableInfo[];
  overrides: OverrideInfo[];
  constants: { name: string; type: number; scalars: string[] }[];
  functions: FunctionInfo[];
  /** Each comes after the types that it is made of. */
  types: TypeInfo[];
}

export interface TypeInfo {
  name: string;
  kind:
    | 'bool'
    | 'i32'
    | 'u32'
    | 'f32'
    | 'f16'
    | 'abstract-int'
    | 'abstract-float'
    | 'vector'
    | 'matrix'
    | 'array'
    | 'struct'
    | 'atomic'
    | 'buffer'
    | 'pointer'
    | 'texture'
    | 'sampler'
    | 'other'
    | 'i64'
    | 'u64'
    | 'f64'
    | 'binding-array'
    | 'subgroup-matrix'
    | 'acceleration-structure';
  /** An array whose count is not fixed counts as one element. */
  size: number;
  alignment: number;
  element?: number;
  /** 0 where the run time or an override decides. */
  count?: number;
  stride?: number;
  countIsOverride?: boolean;
  members?: { name: string; type: number; offset: number; size: number; alignment: number }[];
}

export interface VariableInfo {
  name: string;
  kind:
    | 'uniform-buffer'
    | 'storage-buffer'
    | 'sampler'
    | 'comparison-sampler'
    | 'sampled-texture'
    | 'multisampled-texture'
    | 'depth-texture'
    | 'depth-multisampled-texture'
    | 'storage-texture'
    | 'external-texture'
    | 'immediate'
    | 'workgroup'
    | 'private'
    | 'acceleration-structure';
  type: number;
  access: 'read' | 'write' | 'read_write' | 'atomic';
  group?: number;
  binding?: number;
  minBindingSize?: number;
  dimension?: '1d' | '2d' | '2d-array' | 'cube' | 'cube-array' | '3d';
  sampleType?: 'float' | 'sint' | 'uint' | 'depth';
  texelFormat?: string;
  bindingArraySize?: number;
  countSpecId?: number;
  /** Of a resource that the reader of SPIR-V had to add: the binding that it serves. */
  splitFrom?: BindingPoint;
}

export interface OverrideInfo {
  name: string;
  id: number;
  type: number;
  hasExplicitId: boolean;
  hasDefault: boolean;
  defaultValue?: number;
  specId?: number;
}

export interface FunctionInfo {
  name: string;
  stage?: Stage;
  parameters: { name: string; type: number }[];
  returnType?: number;
  directVariables: number[];
  variables: number[];
  entryPoints: number[];
}

/** A stage input or output, with structures flattened. It has a location or is a built-in. */
export interface InterfaceInfo {
  name: string;
  type: number;
  scalar: TypeInfo['kind'];
  components: number;
  location?: number;
  blendSrc?: number;
  color?: number;
  interpolation?: 'perspective' | 'linear' | 'flat';
  sampling?: 'center' | 'centroid' | 'sample' | 'first' | 'either';
  builtin?: string;
  invariant?: boolean;
}

export interface EntryPointInfo {
  name: string;
  stage: Stage;
  function: number;
  /** 0 in a dimension that depends on overrides. */
  workgroupSize?: [number, number, number];
  subgroupSize?: number;
  workgroupMemorySize?: number;
  inputs: InterfaceInfo[];
  outputs: InterfaceInfo[];
  variables: number[];
  overrides: number[];
  textureUses: { texture: number; sampler?: number }[];
  levelCountTextures: number[];
  sampleCountTextures: number[];
  immediateSize: number;
  immediateSlots: boolean[];
  loadsDepthTexture: boolean;
  samplesDepthWithoutComparison: boolean;
  usesFineDerivatives: boolean;
}
