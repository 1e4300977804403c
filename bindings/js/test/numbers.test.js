// SPDX-License-Identifier: Apache-2.0
//
// The modules read and write floats with code of their own. JavaScript's numbers are the judge.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, compile } from 'umber-wgsl';
import { failureOf } from './support.js';

/** Literals at, just below and just above the point halfway from each double to the next. */
function halfwayLiterals(/** @type {bigint} */ bits) {
  const biased = Number(bits >> 52n);
  const mantissa = (bits % 2n ** 52n) + (biased > 0 ? 2n ** 52n : 0n);
  const power = Math.max(biased, 1) - 1076;
  const digits = (2n * mantissa + 1n) * (power < 0 ? 5n : 2n) ** BigInt(Math.abs(power));
  const exponent = `e${Math.min(power, 0)}`;
  return [
    `${digits}${exponent}`,
    `${digits - 1n}.${'9'.repeat(900)}${exponent}`,
    `${digits}.${'0'.repeat(900)}1${exponent}`,
  ];
}

test('each literal comes back as the nearest double', () => {
  const patterns = [0n, 1n, 2n ** 52n - 1n, 2n ** 52n, 2n ** 62n - 1n, 2047n * 2n ** 52n - 2n];
  for (let i = 0, bits = 1n; i < 500; ++i) {
    bits = BigInt.asUintN(64, bits * 6364136223846793005n + 1442695040888963407n);
    patterns.push(bits % (2046n * 2n ** 52n));
  }
  const literals = [
    ...patterns.flatMap(halfwayLiterals),
    ...Array.from({ length: 640 }, (_, i) => `1e${i - 331}`),
    ...['0e999999999999', '1e-999999999999', `.${'0'.repeat(5000)}25e5001`, '00012.5E+30'],
  ];
  const source = literals.map((literal, i) => `const a${i} = ${literal};`).join('\n');
  const { code } = compile(source, { target: 'wgsl' });
  const found = Array.from(code.matchAll(/= (.*);/g), ([, text]) => Number(text));
  assert.deepEqual(found, literals.map(Number));
});

test('a literal past the greatest double is refused', () => {
  const [at, below] = halfwayLiterals(2047n * 2n ** 52n - 1n);
  const verdicts = [below, at, '1e999999999999'].map((text) => check(`const a = ${text};`).ok);
  assert.deepEqual(verdicts, [true, false, false]);
});

test('numbers in options and in messages', () => {
  const shader = '@compute @workgroup_size(1) fn main() {}';
  for (const number of [-1.25e-7, 0.1, 1e300]) {
    const { report } = failureOf(() => compile(shader, { sampleMask: number }));
    assert.equal(Number(report.match(/'(-?\d[^']*)'/)?.[1]), number, report);
  }
  assert.match(check('const a = f32(1.23456789012e300);').report, /1\.23456789e\+300/);
});
