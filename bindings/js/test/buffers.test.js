// SPDX-License-Identifier: Apache-2.0
//
// vite.test.js also has a GPU read what these write.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reflect } from 'umber-wgsl';
import { buffersOf, pack, sizeOf, structsOf, unpack, write } from 'umber-wgsl/buffers';

const reflection = reflect(`enable f16;
  struct Light { power: f32, color: vec3f, valueOf: i32 }
  struct Scene { turn: mat3x3f, count: atomic<u32>, @align(32) lights: array<Light> }
  struct Flags { on: bool }
  @group(0) @binding(0) var<storage, read_write> scene: Scene;
  @group(0) @binding(1) var<storage> halves: array<f16>;
  @group(0) @binding(2) var<uniform> corners: array<vec3u, 2>;
  var<private> flags: Flags;`);
/** @type {Record<string, import('umber-wgsl/buffers').BufferType<object>>} */
const { scene, halves, corners } = /** @type {never} */ (buffersOf(reflection));
const light = { power: 0.5, color: [1, 2, 3], valueOf: -4 };
const value = {
  turn: [1, 2, 3, 4, 5, 6, 7, 8, 9],
  count: 2,
  lights: [light, { ...light, power: 8 }],
};

test('only what a buffer can hold has a type', () => {
  assert.deepEqual(Object.keys(buffersOf(reflection)), ['scene', 'halves', 'corners']);
  assert.deepEqual(Object.keys(structsOf(reflection)), ['Light', 'Scene']);
});

test("values lie at the specification's offsets", () => {
  const bytes = pack(scene, value);
  const floats = [...new Float32Array(bytes)];
  assert.equal(bytes.byteLength, 64 + 2 * 32);
  assert.deepEqual(floats.slice(0, 12), [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0]);
  assert.equal(new Uint32Array(bytes)[12], 2);
  assert.deepEqual(floats.slice(16, 23), [0.5, 0, 0, 0, 1, 2, 3]);
  assert.equal(new Int32Array(bytes)[23], -4);
  assert.equal(floats[24], 8);
  assert.deepEqual(unpack(scene, bytes), value);
  assert.equal(sizeOf(scene, { lights: [] }), 96);
});

test('a matrix may be flat, padded or in columns', () => {
  const expected = pack(scene, value);
  for (const turn of [
    [
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ],
    Float32Array.of(1, 2, 3, 99, 4, 5, 6, 99, 7, 8, 9, 99),
  ]) {
    assert.deepEqual(pack(scene, { ...value, turn }), expected);
  }
});

test('write changes only what it is given', () => {
  const whole = new Uint8Array(200).fill(7);
  const expected = whole.slice();
  write(scene, { lights: [undefined, { color: [0, 0, 0] }] }, whole.subarray(8), 16);
  assert.deepEqual(whole, expected.fill(0, 24 + 112, 24 + 124));
});

test('every f16 comes back, and a number between two goes to the nearest', () => {
  const bits = Uint16Array.from({ length: 0x7c02 }, (_, i) => (i === 0x7c01 ? 0x8000 : i));
  const numbers = /** @type {number[]} */ (unpack(halves, bits));
  assert.deepEqual(
    [numbers[1], numbers[0x3c00], ...numbers.slice(0x7bff)],
    [2 ** -24, 1, 65504, Infinity, -0],
  );
  assert.deepEqual(new Uint16Array(pack(halves, numbers)), bits);
  const between = (/** @type {number} */ part) =>
    new Uint16Array(
      pack(
        halves,
        numbers.slice(0, 0x7bfe).map((low, i) => low + part * (numbers[i + 1] - low)),
      ),
    );
  assert.ok(between(0.499).every((half, i) => half === i));
  assert.ok(between(0.5).every((half, i) => half === i + (i & 1)));
  assert.ok(between(0.501).every((half, i) => half === i + 1));
  assert.deepEqual(
    [...new Uint16Array(pack(halves, [65519, 65520, -1e300, NaN]))],
    [0x7bff, 0x7c00, 0xfc00, 0x7e00],
  );
});

test('a value that does not fit is named by its path', () => {
  const lights = [light, { ...light, color: [1, 2] }];
  assert.throws(
    () => pack(scene, { ...value, lights }),
    /value\.lights\[1\]\.color .* a list of 3, not a list of 2/,
  );
  assert.throws(
    () => pack(scene, { ...value, count: undefined }),
    /value\.count .* a number, not undefined/,
  );
  assert.throws(() => pack(scene, { ...value, count: -1 }), /in its range, not -1/);
  assert.throws(() => pack(scene, { ...value, turn: [1, 2] }), /a list of 9/);
  assert.throws(() => pack(corners, [[1, 2, 3]]), /a list of 2/);
  assert.throws(() => write(scene, { conut: 1 }, new ArrayBuffer(96)), /no member 'conut'/);
  assert.throws(
    () => write(scene, value, new ArrayBuffer(96)),
    /needs 128 bytes, and the buffer has 96/,
  );
  assert.throws(() => unpack(corners, new ArrayBuffer(32), 4), RangeError);
  assert.throws(() => unpack(corners, new Uint8Array(64).subarray(8), -4), RangeError);
});

test('64-bit integers are bigints', () => {
  const source = `struct Wide { a: vec2<i64>, b: u64, c: f64 }
    @group(0) @binding(0) var<storage> wide: Wide;`;
  const { wide } = buffersOf(reflect(source, { dialect: 'wgpu' }));
  const numbers = { a: [-1n, 2n ** 62n], b: 2n ** 64n - 1n, c: 0.1 };
  assert.deepEqual([...new BigInt64Array(pack(wide, numbers), 0, 3)], [-1n, 2n ** 62n, -1n]);
  assert.deepEqual(unpack(wide, pack(wide, numbers)), numbers);
  assert.throws(() => pack(wide, { ...numbers, b: -1n }), /a bigint in its range/);
});
