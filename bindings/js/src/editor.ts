// SPDX-License-Identifier: Apache-2.0
//
// The formatter, the lints and hover.
import { toBytes, toText } from './engine.js';
import { engine } from './full.js';
import type { ParseOptions } from './options.js';
import {
  expectNoOthers,
  expectOk,
  putFiles,
  putParseOptions,
  takeText,
  verdictOf,
} from './program.js';
import { expectCount } from './settings.js';
import { parseShader } from './shader.js';
import type { Shader, SourceFile, Verdict } from './types.js';

export interface FormatStyle {
  /** By default 100. */
  width?: number;
  /** By default 4. */
  indent?: number;
  tabs?: boolean;
}

export interface Hover {
  /** Offsets in the string. */
  start: number;
  end: number;
  /** WGSL. */
  code: string;
  /** Markdown. */
  text: string;
}

/** Lays out WGSL or WESL, which needs no more than the right syntax. It throws an `UmberError`. */
export function format(source: string | SourceFile, style: FormatStyle = {}): string {
  const { width = 100, indent = 4, tabs = false, ...others } = style;
  expectNoOthers(others);
  const sizes = [expectCount('width', width), expectCount('indent', indent)];
  const file = typeof source === 'string' ? { name: 'shader', text: source } : source;
  return engine.run((call) => {
    const [pointer] = putFiles(call, [file]);
    return takeText(call, call.c.umber_format(pointer, ...sizes, Number(tabs)));
  });
}

/** What `check` gives and, for a valid shader, the warnings of the lints that are named. */
export function lint(shader: Shader, names = ['all'], options: ParseOptions = {}): Verdict {
  return engine.run((call) => {
    const program = parseShader(call, shader, putParseOptions(call, options));
    if (!call.c.umber_program_ok(program)) return verdictOf(call, program);
    const output = call.c.umber_lint(program, call.putName(names.join()));
    call.own(output, call.c.umber_output_release);
    return { ok: true, ...expectOk(call, output, [program]) };
  });
}

/** Describes what is at an offset of the string, which may be broken WGSL. */
export function hover(source: string, offset: number): Hover | undefined {
  const bytes = toBytes(source);
  const at = toBytes(source.slice(0, expectCount('offset', offset))).length;
  return engine.run((call) => {
    const found = call.c.umber_hover(...putFiles(call, [{ name: 'shader.wgsl', text: bytes }]), at);
    if (found === 0) return undefined;
    const [begin, end, code, text] = call.words(call.own(found, call.c.umber_hover_release), 4);
    return {
      start: toText(bytes.subarray(0, begin)).length,
      end: toText(bytes.subarray(0, end)).length,
      code: call.string(code),
      text: call.string(text),
    };
  });
}
