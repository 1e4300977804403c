// SPDX-License-Identifier: Apache-2.0
//
// `umber-wgsl/check`: the small module, which only checks WGSL.
import { Engine } from './engine.js';
import type { ParseOptions } from './options.js';
import { parseWgsl, putParseOptions, verdictOf } from './program.js';
import type { Verdict, Wgsl } from './types.js';

export { UmberError } from './error.js';
export type { ParseOptions };
export type { Diagnostic, Place, Position, SourceFile, Verdict, Wgsl } from './types.js';

const engine = await Engine.load(new URL('./check.wasm', import.meta.url));

/** The verdict of WebGPU's `createShaderModule`. A wrong shader is no exception. */
export function check(source: Wgsl, options: ParseOptions = {}): Verdict {
  return engine.run((call) =>
    verdictOf(call, parseWgsl(call, source, putParseOptions(call, options))),
  );
}
