// SPDX-License-Identifier: Apache-2.0
//
// Parsing WGSL and reading diagnostics: what every module does. The order of the fields that
// are read here is that of umber/umber_c.h, which never changes.
import { type Call, type Pointer, toText } from './engine.js';
import { UmberError, errorOf } from './error.js';
import type { ParseOptions } from './options.js';
import type { Diagnostic, Findings, Place, SourceFile, Verdict, Wgsl } from './types.js';

const SEVERITIES = ['error', 'warning', 'info'] as const;
const DIALECTS = ['webgpu', 'wgpu'];
const PLAIN_STYLE = 0;

function readPlace(call: Call, file: Pointer, range: number[]): Place {
  const position = (at: number) => ({
    line: range[at],
    column: range[at + 3],
    offset: range[at + 4],
  });
  return { file: call.string(file), start: position(0), end: position(5) };
}

function readRemark(call: Call, remark: Pointer): [text: string, place: Place] {
  const [text, ...rest] = call.words(remark, 12);
  return [call.string(text), readPlace(call, rest[10], rest)];
}

function readDiagnostic(call: Call, pointer: Pointer): Diagnostic {
  const [severity, code, message, ...rest] = call.words(pointer, 17);
  const [notes, noteCount, fix, file] = rest.slice(10);
  const diagnostic: Diagnostic = {
    severity: SEVERITIES[severity],
    code: call.string(code),
    message: call.string(message),
    ...readPlace(call, file, rest),
    notes: call.words(notes, noteCount).map((note) => {
      const [text, place] = readRemark(call, note);
      return { message: text, ...place };
    }),
  };
  if (fix !== 0) {
    const [replacement, place] = readRemark(call, fix);
    diagnostic.fix = { replacement, ...place };
  }
  return diagnostic;
}

/** Joins some `UmberDiagnostics`. */
export function readFindings(call: Call, ...lists: Pointer[]): Findings {
  const findings: Findings = { diagnostics: [], report: '' };
  for (const list of lists) {
    const [items, count] = call.words(list, 2);
    if (count === 0) continue;
    for (const item of call.words(items, count)) {
      findings.diagnostics.push(readDiagnostic(call, item));
    }
    const report = call.c.umber_diagnostics_format(list, call.putName('shader'), PLAIN_STYLE);
    findings.report += call.takeString(report);
  }
  return findings;
}

export function verdictOf(call: Call, program: Pointer): Verdict {
  const findings = readFindings(call, call.c.umber_program_diagnostics(program));
  return { ok: call.c.umber_program_ok(program) !== 0, ...findings };
}

export function expectValid(call: Call, program: Pointer): Pointer {
  if (!call.c.umber_program_ok(program)) throw new UmberError(verdictOf(call, program));
  return program;
}

/** Of an `UmberOutput` or an `UmberPipeline`, which start alike. It throws unless that is ok. */
export function expectOk(call: Call, result: Pointer, programs: Pointer[] = []): Findings {
  const earlier = programs.map((program) => call.c.umber_program_diagnostics(program));
  const findings = readFindings(call, ...earlier, call.words(result, 2)[1]);
  if (call.view(result, 1)[0] === 0) throw new UmberError(findings);
  return findings;
}

export function codeOf(call: Call, output: Pointer): string | Uint32Array {
  const [, , words, wordCount, text, size] = call.words(output, 6);
  if (wordCount === 0) return toText(call.view(text, size));
  return new Uint32Array(call.c.memory.buffer, words, wordCount).slice();
}

/** For an `UmberOutput` that is only text. */
export function takeText(call: Call, output: Pointer): string {
  expectOk(call, call.own(output, call.c.umber_output_release));
  return codeOf(call, output) as string;
}

/** The fields of an `UmberSourceFile`. */
export function fileFields(call: Call, { name, text }: SourceFile): number[] {
  return [call.putName(name), ...call.putText(text)];
}

export function putFiles(call: Call, files: SourceFile[]): [files: Pointer, count: number] {
  return [call.putWords(files.flatMap((file) => fileFields(call, file))), files.length];
}

export function newOptions(call: Call): Pointer {
  return call.own(call.c.umber_options_create(), call.c.umber_options_release);
}

export function setParseOptions(call: Call, options: Pointer, given: ParseOptions): void {
  const { allowedExtensions, dialect = 'webgpu', ...others } = given;
  expectNoOthers(others);
  if (!DIALECTS.includes(dialect)) throw errorOf('invalid-option', `unknown dialect '${dialect}'`);
  call.c.umber_options_set_dialect(options, DIALECTS.indexOf(dialect));
  if (allowedExtensions === undefined) return;
  call.c.umber_options_allow_extension(options, 0, 0);
  for (const name of allowedExtensions) {
    if (!call.c.umber_options_allow_extension(options, call.putName(name), 1)) {
      throw errorOf('invalid-option', `unknown extension '${name}'`);
    }
  }
}

export function putParseOptions(call: Call, given: ParseOptions): Pointer {
  const options = newOptions(call);
  setParseOptions(call, options, given);
  return options;
}

export function expectNoOthers(others: object): void {
  const [name] = Object.keys(others);
  if (name !== undefined) throw errorOf('invalid-option', `unknown option '${name}'`);
}

export function parseWgsl(call: Call, source: Wgsl, options: Pointer): Pointer {
  const files = typeof source === 'string' ? [{ name: '', text: source }] : [source].flat();
  if (files.some((file) => file?.text === undefined)) {
    throw new TypeError('expected WGSL as a string, as { name, text }, or as a list of those');
  }
  const program = call.c.umber_program_parse_files(...putFiles(call, files), options);
  return call.own(program, call.c.umber_program_release);
}
