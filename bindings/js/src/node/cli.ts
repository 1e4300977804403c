#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// The command for `npx`. Its flags and exit codes are some of the native command's.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { errorOf } from '../error.js';
import { UmberError, check, compile, format, layout, lint, reflect } from '../index.js';
import type { Findings, Options, Shader, SourceFile, Target } from '../index.js';
import { toCamelCase } from '../settings.js';
import { openProject, readSource } from './files.js';
import { replaceFile } from './output.js';

const USAGE = `Usage: umber-wgsl INPUT [-o OUT] [-f FORMAT] [FLAG]...

INPUT is WGSL, the root of a WESL project (.wesl), SPIR-V (.spv), or - for WGSL on standard input.

  -o, --output OUT             By default, standard output
  -f, --format FORMAT          spirv, msl, hlsl, hlsl-fxc, glsl, wgsl, reflection, layout, formatted
                               or none; by default it follows OUT's extension, or else is none
      --entry-point NAME       Needed if there are several, but not for wgsl
      --overrides NAME=VALUE   With commas between several
      --minify                 For wgsl
      --options FILE.json      Any other options, such as {"glslVersion": "300es"}
  -D, --define NAME[=false]    Sets a feature of WESL
      --constant NAME=VALUE    Declares constants::NAME
      --package NAME=DIR       Names a package
      --wesl                   Reads INPUT as WESL, whatever its extension
      --lint NAMES             With commas between several, or all
      --diagnostics-format json
      --version, --help
`;

const FLAGS = {
  output: { type: 'string', short: 'o' },
  format: { type: 'string', short: 'f' },
  'entry-point': { type: 'string' },
  overrides: { type: 'string', multiple: true },
  minify: { type: 'boolean' },
  options: { type: 'string' },
  define: { type: 'string', short: 'D', multiple: true },
  constant: { type: 'string', multiple: true },
  package: { type: 'string', multiple: true },
  wesl: { type: 'boolean' },
  lint: { type: 'string' },
  'diagnostics-format': { type: 'string' },
  version: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

const FORMAT_OF_EXTENSION: Record<string, string> = {
  '.spv': 'spirv',
  '.metal': 'msl',
  '.msl': 'msl',
  '.hlsl': 'hlsl',
  '.glsl': 'glsl',
  '.vert': 'glsl',
  '.frag': 'glsl',
  '.comp': 'glsl',
  '.wgsl': 'wgsl',
  '.json': 'reflection',
};

const WRONG_SHADER = 1;
const WRONG_CALL = 2;

const parseFlags = () => parseArgs({ options: FLAGS, allowPositionals: true });
type Flags = ReturnType<typeof parseFlags>['values'];

/** The items of a flag that takes NAME=VALUE. */
function pairsOf<Value>(items: string[] = [], read: (text: string) => Value, fallback?: string) {
  return Object.fromEntries(
    items.map((item) => {
      const [, name, value = fallback] = /^([^=]*)(?:=(.*))?$/s.exec(item)!;
      if (!name || !value) throw new Error(`expected NAME=VALUE, not '${item}'`);
      return [name, read(value)];
    }),
  );
}

function readSwitch(text: string): boolean {
  if (text !== 'true' && text !== 'false') throw new Error(`expected true or false, not '${text}'`);
  return text === 'true';
}

function readOverride(text: string): number | boolean {
  if (text === 'true' || text === 'false') return readSwitch(text);
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new Error(`'${text}' is no number`);
  return Number(text);
}

function readOptions(flags: Flags): Options {
  const json = flags.options && new TextDecoder().decode(readFileSync(flags.options));
  // The native command's files, in snake case, serve too.
  const entries = Object.entries(JSON.parse(json || '{}'));
  const options: Options = Object.fromEntries(
    entries.map(([key, value]) => [toCamelCase(key), value]),
  );
  const overrides = pairsOf(
    flags.overrides?.flatMap((list) => list.split(',')),
    readOverride,
  );
  return {
    ...options,
    entryPoint: flags['entry-point'] ?? options.entryPoint,
    minify: flags.minify ?? options.minify,
    overrides: { ...options.overrides, ...overrides },
  };
}

async function readText(input: string): Promise<SourceFile> {
  return input === '-' ? { name: '<stdin>', text: await buffer(process.stdin) } : readSource(input);
}

async function readShader(input: string, flags: Flags): Promise<Shader> {
  if (extname(input) === '.wesl' || flags.wesl) {
    return openProject(input, {
      features: pairsOf(flags.define, readSwitch, 'true'),
      constants: pairsOf(flags.constant, String),
      packages: pairsOf(flags.package, String),
    });
  }
  if (flags.define || flags.constant || flags.package) {
    throw new Error('only WESL has features, constants and packages; give --wesl');
  }
  if (extname(input) !== '.spv') return readText(input);
  const { fromSpirv } = await import('../spirv.js');
  return { name: `${input} as WGSL`, text: fromSpirv(readFileSync(input)).code };
}

/** The output, if the format has one, and the warnings. */
async function translate(
  input: string,
  flags: Flags,
): Promise<[string | Uint8Array | null, Findings]> {
  const options = readOptions(flags);
  const { allowedExtensions, dialect, entryPoint, overrides } = options;
  const form = flags.format ?? FORMAT_OF_EXTENSION[extname(flags.output ?? '')] ?? options.target;
  if (form === undefined && flags.output) throw new Error(`give the format of '${flags.output}'`);
  if (form === 'formatted') return [format(await readText(input)), { diagnostics: [], report: '' }];

  const shader = await readShader(input, flags);
  const verdict = flags.lint
    ? lint(shader, flags.lint.split(','), { allowedExtensions, dialect })
    : check(shader, { allowedExtensions, dialect });
  if (!verdict.ok) throw new UmberError(verdict);
  const asJson = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  if (form === undefined || form === 'none') return [null, verdict];
  if (form === 'reflection')
    return [asJson(reflect(shader, { allowedExtensions, dialect })), verdict];
  if (form === 'layout') {
    return [asJson(layout(shader, { allowedExtensions, dialect, entryPoint, overrides })), verdict];
  }
  const { code, ...findings } = compile(shader, { ...options, target: form as Target });
  return [
    typeof code === 'string' ? code : new Uint8Array(code.buffer),
    flags.lint ? verdict : findings,
  ];
}

async function main(): Promise<number> {
  let asJson = false;
  const print = ({ diagnostics, report }: Findings) =>
    process.stderr.write(asJson ? `${JSON.stringify(diagnostics, null, 2)}\n` : report);
  try {
    const { values: flags, positionals } = parseFlags();
    if (flags.help || flags.version) {
      const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
      process.stdout.write(flags.help ? USAGE : `umber-wgsl ${JSON.parse(manifest).version}\n`);
      return 0;
    }
    asJson = flags['diagnostics-format'] === 'json';
    if (!asJson && (flags['diagnostics-format'] ?? 'text') !== 'text') {
      throw new Error('--diagnostics-format takes text or json');
    }
    if (positionals.length !== 1) throw new Error('expected one input; see --help');
    const [output, findings] = await translate(positionals[0], flags);
    if (output !== null && (flags.output ?? '-') !== '-') {
      replaceFile(flags.output!, output);
    } else if (output !== null) {
      process.stdout.write(output);
    }
    print(findings);
    return 0;
  } catch (error) {
    const fault =
      error instanceof UmberError ? error : errorOf('invalid-option', (error as Error).message);
    print(fault);
    return fault.diagnostics.some(({ code }) => code === 'invalid-option')
      ? WRONG_CALL
      : WRONG_SHADER;
  }
}

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`error: cannot write the output: ${error.message}\n`);
  process.exitCode = WRONG_CALL;
});
const status = await main();
process.exitCode ??= status;
