// SPDX-License-Identifier: Apache-2.0
//
// The limits and the hostile shapes, on Node's own stack. The shapes that are for every target take
// the targets in turn, unless UMBER_THOROUGH is set.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { UmberError, compile, reflect } from 'umber-wgsl';
import { check } from 'umber-wgsl/check';
import { IS_THOROUGH, ROOT, TARGETS, failureOf } from './support.js';

const COMMANDS = [...TARGETS, 'reflection'];

/** @type {(source: string, command: string) => string[]} */
function errorsOf(source, command) {
  const [form, ...flags] = command.split(' ');
  const switches = flags.map((flag) => [
    flag.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
    true,
  ]);
  try {
    if (form === 'reflection') reflect(source);
    else if (form !== 'none')
      compile(source, { target: form, entryPoint: 'main', ...Object.fromEntries(switches) });
    else
      return check(source)
        .diagnostics.filter(({ severity }) => severity !== 'warning')
        .map(({ code }) => code);
    return [];
  } catch (error) {
    if (!(error instanceof UmberError)) throw error;
    return error.diagnostics
      .filter(({ severity }) => severity !== 'warning')
      .map(({ code }) => code);
  }
}

test('each ends as it does in a native build', async (t) => {
  const python = spawn('python3', [`${ROOT}/bindings/js/test/hostile_cases.py`], {
    env: { ...process.env, PYTHONPATH: `${ROOT}/test/scripts` },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = new Promise((resolve) => python.on('close', resolve));
  const wrong = [];
  let cases = 0;
  let runs = 0;
  for await (const line of createInterface({ input: python.stdout })) {
    const { name, command, source, codes, isRefused } = JSON.parse(line);
    const inTurn = [COMMANDS[cases++ % COMMANDS.length]];
    for (const each of command ? [command] : IS_THOROUGH ? COMMANDS : inTurn) {
      const errors = errorsOf(source, each);
      const isRight = isRefused
        ? errors.includes(codes[0])
        : errors.every((code) => codes.includes(code));
      if (!isRight) wrong.push(`${name}, ${each}: ${[...new Set(errors)]}`);
      ++runs;
    }
  }
  assert.equal(await ended, 0);
  assert.deepEqual(wrong, []);
  t.diagnostic(`${runs} runs of ${cases} cases`);
});

test('sizes past 32 bits are refused, and do not wrap round', () => {
  for (const type of ['array<u32, 0x40000001>', 'array<array<vec4f, 0x10000>, 0x1001>']) {
    assert.equal(check(`var<private> a: ${type};`).diagnostics[0].code, 'type-size-limit');
  }
  const largest = reflect('@group(0) @binding(0) var<storage> a: array<u32, 0x3fffffff>;');
  assert.equal(largest.variables[0].minBindingSize, 2 ** 32 - 4);
  const source = `@group(0) @binding(0) var<storage, read_write> out: array<u32, 0x3fffffff>;
    @compute @workgroup_size(1) fn main() { const zero = array<u32, 0x3fffffff>(); out[out[0]] = zero[0x3ffffffe]; }`;
  for (const target of TARGETS)
    assert.ok(!errorsOf(source, target).includes('internal-error'), target);
});

test('the compiler survives the end of its budget', () => {
  const source = '@compute @workgroup_size(1) fn main() {}';
  const before = compile(source).code;
  for (let i = 0; i < 1000; ++i) {
    assert.equal(
      failureOf(() => compile(source, { memoryBudget: 1000 })).diagnostics[0].code,
      'memory-budget',
    );
  }
  assert.deepEqual(compile(source).code, before);
});
