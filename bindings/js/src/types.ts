// SPDX-License-Identifier: Apache-2.0
//
// What the functions take and give. Options and reflection have files of their own.
import type { BufferType } from './buffers.js';

/** Bytes are UTF-8. */
export type Text = string | Uint8Array;

export interface SourceFile {
  /** What diagnostics and debug information call it. */
  name: string;
  text: Text;
}

/** WESL files. A path starts with its package's name: `app/sun.wesl` is the module `app::sun`. */
export interface Project {
  /** The path of the file whose declarations are linked, with all that they reach. */
  root: string;
  /** By path. A function is asked only for the files that the link needs. */
  files: Record<string, Text> | ((path: string) => Text | SourceFile | undefined);
  /** For `@if`. Any other feature is false. */
  features?: Record<string, boolean>;
  /** The module `constants`. A string is a WGSL expression. */
  constants?: Record<string, string | number | boolean>;
}

export interface BindingPoint {
  group: number;
  binding: number;
}

/** WGSL. Several files share one scope. */
export type Wgsl = string | SourceFile | SourceFile[];
export type Shader = Wgsl | Project;

/** Columns and offsets count UTF-16 code units, as JavaScript's strings do. */
export interface Position {
  /** From 1, or 0 where a diagnostic has no place. */
  line: number;
  /** From 1. */
  column: number;
  /** From 0. */
  offset: number;
}

export interface Place {
  /** Empty if the file has no name. */
  file: string;
  start: Position;
  end: Position;
}

export interface Diagnostic extends Place {
  severity: 'error' | 'warning' | 'info';
  /** Stable, unlike the message. */
  code: string;
  message: string;
  notes: (Place & { message: string })[];
  /** An edit that probably mends the fault. */
  fix?: Place & { replacement: string };
}

export interface Findings {
  diagnostics: Diagnostic[];
  /** The diagnostics as the command prints them, with source lines and carets. */
  report: string;
}

export interface Verdict extends Findings {
  ok: boolean;
}

export type Stage = 'vertex' | 'fragment' | 'compute';

export type HiddenKind =
  | 'first-vertex'
  | 'first-instance'
  | 'num-workgroups'
  | 'depth-range'
  | 'buffer-size'
  | 'buffer-offset'
  | 'texture-levels'
  | 'texture-samples'
  | 'vertex-buffer-size'
  | 'framebuffer-height'
  | 'zero'
  | 'binding-count'
  | 'draw-index';

/** A value that the host supplies in the immediate block, because the target lacks it. */
export interface HiddenValue {
  kind: HiddenKind;
  offset: number;
  resource: BindingPoint;
}

/** Something that the host must bind to run the generated code. */
export interface Slot {
  /** In the generated code. */
  name: string;
  kind:
    | 'uniform-buffer'
    | 'storage-buffer'
    | 'read-only-storage-buffer'
    | 'texture'
    | 'storage-texture'
    | 'read-only-storage-texture'
    | 'sampler'
    | 'external-plane0'
    | 'external-plane1'
    | 'external-parameters'
    | 'immediates'
    | 'vertex-buffer'
    | 'argument-buffer'
    | 'acceleration-structure'
    | 'color-input';
  /** In WGSL. */
  source: BindingPoint;
  /** In WGSL; GLSL only. */
  sampler?: BindingPoint;
  /** In the generated code. */
  target: BindingPoint;
}

export interface Output<Code = string | Uint32Array> {
  code: Code;
  /** Its name in the generated code. */
  entryPoint: string;
  /** Empty for a whole module as WGSL. */
  stage: Stage | '';
  /** Of the target language, or the shader model, that the code needs. */
  version: string;
  workgroupSize: [number, number, number];
  /** 0 without `@subgroup_size`. */
  subgroupSize: number;
  workgroupMemorySize: number;
  slots: Slot[];
  hiddenValues: HiddenValue[];
  immediateSize: number;
  usesInvariant: boolean;
  usesVertexIndex: boolean;
  usesInstanceIndex: boolean;
  /** What DXC, FXC or Metal's compiler must get. */
  compilerFlags: string[];
  /** What the device must have, as the target's API names it. */
  deviceFeatures: string[];
}

/** A GPUProgrammableStage. */
export interface PipelineStage {
  shader: Shader;
  entryPoint?: string;
  overrides?: Record<string, number | boolean>;
}

export type Pipeline =
  | { compute: PipelineStage; vertex?: never; fragment?: never }
  | { vertex: PipelineStage; fragment?: PipelineStage; compute?: never };

type ViewDimension = '1d' | '2d' | '2d-array' | 'cube' | 'cube-array' | '3d';

// WebGPU's own lists of formats and features, if the program has its types; else any string.
type WebGpu<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : never;
type Known<Names> = [Names] extends [never] ? string : Names;
type TextureFormat = Known<WebGpu<'GPUTexture'>['format' & keyof WebGpu<'GPUTexture'>]>;

/** A GPUBindGroupLayoutEntry. */
export interface BindGroupLayoutEntry {
  binding: number;
  visibility: number;
  buffer?: {
    type?: 'uniform' | 'storage' | 'read-only-storage';
    hasDynamicOffset?: boolean;
    minBindingSize?: number;
  };
  sampler?: { type?: 'filtering' | 'non-filtering' | 'comparison' };
  texture?: {
    sampleType?: 'float' | 'unfilterable-float' | 'depth' | 'sint' | 'uint';
    viewDimension?: ViewDimension;
    multisampled?: boolean;
  };
  storageTexture?: {
    access?: 'write-only' | 'read-only' | 'read-write';
    format: TextureFormat;
    viewDimension?: ViewDimension;
  };
  externalTexture?: Record<string, never>;
  // These are for native engines.
  bindingArraySize?: number;
  accelerationStructure?: Record<string, never>;
}

/** The formats that a default layout has; one that is given to be checked may have any. */
export type DefaultVertexFormat =
  `${'float32' | 'sint32' | 'uint32'}${'' | 'x2' | 'x3' | 'x4'}` | `float16${'' | 'x2' | 'x4'}`;

/** A GPUVertexBufferLayout. */
export interface VertexBufferLayout<Format = DefaultVertexFormat> {
  arrayStride: number;
  stepMode?: 'vertex' | 'instance';
  attributes: { format: Format; offset: number; shaderLocation: number }[];
}

/** Each part is spelt as WebGPU has it, and can be passed on as it is. */
export interface PipelineLayout<VertexFormat = DefaultVertexFormat> {
  bindGroupLayouts: { entries: BindGroupLayoutEntry[] }[];
  immediateSize: number;
  /** Null if two vertex stages of a module read one location as different types. */
  vertexBuffers: (VertexBufferLayout<VertexFormat> | null)[] | null;
  requiredFeatures: string[];
  requiredLimits: Record<string, number>;
}

/** What the Vite plugin makes of a file. It is a GPUShaderModuleDescriptor too. */
export interface ImportedShader<Buffers = Record<string, BufferType>, Structs = Buffers> {
  code: string;
  label: string;
  entryPoints: Record<string, { stage: Stage; workgroupSize?: [number, number, number] }>;
  /** One layout for all entry points, or null if they use a binding in different ways. */
  layout: PipelineLayout | null;
  /** The types of the buffers and of the immediate data, by the names of their variables. */
  buffers: Buffers;
  /** The structures within those types. */
  structs: Structs;
}
