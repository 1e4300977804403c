// SPDX-License-Identifier: Apache-2.0
//
// `umber-wgsl/host`: the C++ that calls a shader, as docs/host.md says.
import { type Call, Engine, type Pointer } from './engine.js';
import { UmberError, errorOf } from './error.js';
import type { LayoutOptions, Options } from './options.js';
import { codeOf, expectOk, expectValid } from './program.js';
import { putOptions, putPoint } from './settings.js';
import { parseShader } from './shader.js';
import type { Findings, Shader } from './types.js';

export { UmberError };

/** Its `overrides` settle workgroup sizes, and its `entryPoint` is the only one described. */
export interface HostOptions extends Options {
  /** The namespace is NAME_wgsl, and a class's source includes "NAME.h". By default `shader`. */
  name?: string;
  /** Puts the structs in the namespace SHARED_structs, where several modules can share them. */
  sharedStructs?: string;
}

export interface HostClassOptions extends HostOptions, Pick<LayoutOptions, 'unfilterableTextures'> {
  /** The service kernels to add. */
  services?: (typeof SERVICES)[number][];
  /** By default, those that the module's vertex and fragment entry points can form. */
  renderPipelines?: { vertex: string; fragment?: string }[];
}

const SERVICES = ['copy', 'scan', 'sort', 'matmul'] as const;
// The values of `UmberHostFile`.
const [INTEGRATION_HEADER, CLASS_HEADER, CLASS_SOURCE] = [0, 1, 2];

const engine = await Engine.load(new URL('./host.wasm', import.meta.url));

function set(call: Call, options: Pointer, name: string, value: string | undefined): void {
  if (value === undefined) return;
  call.expectSet(call.c.umber_options_set_host(options, call.putName(name), call.putName(value)));
}

function putHostOptions(call: Call, { name, sharedStructs, ...rest }: HostOptions): Pointer {
  const options = putOptions(call, rest);
  set(call, options, 'name', name);
  set(call, options, 'shared_structs', sharedStructs);
  return options;
}

function generate(call: Call, program: Pointer, file: number, options: Pointer) {
  const output = call.c.umber_generate_host(program, file, options);
  const findings = expectOk(call, call.own(output, call.c.umber_output_release), [program]);
  return { text: codeOf(call, output) as string, ...findings };
}

/** A C++17 header of structs, constants and tables. With a `target`, it holds the code too. */
export function integrationHeader(
  shader: Shader,
  options: HostOptions = {},
): { header: string } & Findings {
  return engine.run((call) => {
    const settings = putHostOptions(call, options);
    set(call, settings, 'embed_code', String(options.target !== undefined));
    const program = expectValid(call, parseShader(call, shader, settings));
    const { text, ...findings } = generate(call, program, INTEGRATION_HEADER, settings);
    return { header: text, ...findings };
  });
}

/** That header, and a class that dispatches kernels and draws through webgpu.h. */
export function hostClass(
  shader: Shader,
  options: HostClassOptions = {},
): { header: string; source: string } & Findings {
  const { services = [], renderPipelines = [], unfilterableTextures = [], ...rest } = options;
  return engine.run((call) => {
    const settings = putHostOptions(call, rest);
    for (const name of services) {
      if (!SERVICES.includes(name)) throw errorOf('invalid-option', `unknown service '${name}'`);
      set(call, settings, name, 'true');
    }
    for (const { vertex, fragment } of renderPipelines) {
      set(call, settings, 'render_pipeline', fragment ? `${vertex},${fragment}` : vertex);
    }
    for (const point of unfilterableTextures) {
      const texture = putPoint(call, point);
      call.expectSet(call.c.umber_options_add_unfilterable_texture(settings, texture));
    }
    const program = expectValid(call, parseShader(call, shader, settings));
    const { text, ...findings } = generate(call, program, CLASS_HEADER, settings);
    const source = generate(call, program, CLASS_SOURCE, settings).text;
    return { header: text, source, ...findings };
  });
}
