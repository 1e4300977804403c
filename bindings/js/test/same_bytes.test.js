// SPDX-License-Identifier: Apache-2.0
//
// Compares the package with the native command, on the project's shaders and a sample of the corpora.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { UmberError, check, compile, reflect } from 'umber-wgsl';
import { check as checkAlone } from 'umber-wgsl/check';
import { fromSpirv } from 'umber-wgsl/spirv';
import { IS_THOROUGH, NATIVE, ROOT, TARGETS, folderWith } from './support.js';

const CORPUS = join(ROOT, '../shared/corpus');
const skip = !existsSync(CORPUS) && '../shared is absent';
const SCALE = IS_THOROUGH ? 10 : 1;

const filesIn = (/** @type {string} */ folder, /** @type {string} */ ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(join(folder, name)));

/** @type {(name: string, count: number) => { source: string, spirv?: string }[]} */
function sample(name, count) {
  const lines = filesIn(join(CORPUS, name), '.jsonl.gz').flatMap((file) =>
    gunzipSync(file).toString().trim().split('\n'),
  );
  return Array.from({ length: count }, (_, i) =>
    JSON.parse(lines[Math.floor((i * lines.length) / count)]),
  );
}

/** @type {(t: import('node:test').TestContext, inputs: Buffer[], extension: string) => [string, string[]]} */
function store(t, inputs, extension) {
  const names = inputs.map((_, i) => `${i}.${extension}`);
  return [folderWith(t, Object.fromEntries(names.map((name, i) => [name, inputs[i]]))), names];
}

/** @type {(cwd: string, names: string[], format: string) => Map<string, Buffer>} */
function compileNatively(cwd, names, format) {
  const { status } = spawnSync(NATIVE, [...names, '-f', format, '--output-dir', format], {
    cwd,
    stdio: 'ignore',
  });
  assert.ok(status === 0 || status === 1);
  const read = (/** @type {string} */ name) => readFileSync(join(cwd, format, name));
  return new Map(
    readdirSync(join(cwd, format)).map((name) => [name.replace(/\.\w+$/, ''), read(name)]),
  );
}

/**
 * Each file must be refused by both, or give the same bytes.
 * @param {Map<string, Buffer>} expected
 * @param {Buffer[]} inputs
 * @param {(input: Buffer, stem: string) => [string, string | Uint32Array][]} translate
 */
function expectSame(expected, inputs, translate) {
  const actual = new Map(
    inputs.flatMap((input, i) => {
      try {
        return translate(input, String(i));
      } catch (error) {
        if (error instanceof UmberError && error.diagnostics[0].code !== 'internal-error')
          return [];
        throw error;
      }
    }),
  );
  assert.deepEqual([...actual.keys()].sort(), [...expected.keys()].sort());
  for (const [name, code] of actual) {
    const bytes = typeof code === 'string' ? Buffer.from(code) : Buffer.from(code.buffer);
    assert.ok(expected.get(name)?.equals(bytes), `${name} differs`);
  }
  assert.ok(actual.size > 0);
  return actual.size;
}

/** @type {(t: import('node:test').TestContext, shaders: Buffer[]) => void} */
function compareCode(t, shaders) {
  const [folder, names] = store(t, shaders, 'wgsl');
  let count = 0;
  for (const target of TARGETS) {
    count += expectSame(compileNatively(folder, names, target), shaders, (text, stem) => {
      const shader = { name: stem, text };
      const all = target === 'wgsl' ? [''] : reflect(shader).entryPoints.map(({ name }) => name);
      return all.map((entryPoint) => [
        all.length > 1 ? `${stem}.${entryPoint}` : stem,
        compile(shader, { target, entryPoint }).code,
      ]);
    });
  }
  t.diagnostic(`${count} outputs of ${shaders.length} shaders are the same`);
}

test("the project's shaders", (t) => {
  compareCode(
    t,
    ['shaders', 'playground/examples'].flatMap((name) =>
      filesIn(join(ROOT, 'samples', name), '.wgsl'),
    ),
  );
});

test('the corpora of valid shaders', { skip }, (t) => {
  const real = ['benchmark', 'pitfalls'].flatMap((name) => filesIn(join(CORPUS, name), '.wgsl'));
  compareCode(t, [
    ...real,
    ...sample('translation', 200 * SCALE).map(({ source }) => Buffer.from(source)),
  ]);
});

test('the diagnostics of the validation corpus', { skip }, (t) => {
  // The command skips a byte order mark, as a file may have one, and a string may not.
  const sources = sample('validation', 1000 * SCALE).filter(
    ({ source }) => !source.startsWith('\uFEFF'),
  );
  const shaders = sources.map(({ source }) => Buffer.from(source));
  const [cwd, names] = store(t, shaders, 'wgsl');
  const { stderr } = spawnSync(NATIVE, [...names, '-f', 'none'], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  assert.ok(stderr.length > 10_000);
  for (const checker of [check, checkAlone]) {
    assert.equal(
      names.map((name, i) => checker({ name, text: shaders[i] }).report).join(''),
      stderr,
    );
  }
  t.diagnostic(`${names.length} reports are the same`);
});

test('the corpus of SPIR-V', { skip }, (t) => {
  const binaries = sample('spirv', 200 * SCALE).flatMap(({ spirv }) =>
    spirv ? [Buffer.from(spirv, 'base64')] : [],
  );
  const [folder, names] = store(t, binaries, 'spv');
  const count = expectSame(compileNatively(folder, names, 'wgsl'), binaries, (binary, stem) => [
    [stem, fromSpirv(binary).code],
  ]);
  t.diagnostic(`${count} outputs of ${binaries.length} binaries are the same`);
});
