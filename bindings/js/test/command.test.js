// SPDX-License-Identifier: Apache-2.0
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { check } from 'umber-wgsl';
import { openProject } from 'umber-wgsl/files';
import { NATIVE, failureOf, folderWith } from './support.js';

const COMMAND = resolve('node_modules/.bin/umber-wgsl');
const KERNEL = 'override w: u32;\r\n@compute @workgroup_size(w) fn main() {}';

/** @type {(cwd: string, line: string, program?: string) => import('node:child_process').SpawnSyncReturns<string>} */
const run = (cwd, line, program = COMMAND) =>
  spawnSync(program, line.split(' '), { cwd, encoding: 'utf8', input: KERNEL });

test('npx finds the command', () => {
  assert.match(run('.', '--no-install umber-wgsl --version', 'npx').stdout, /^umber-wgsl \d/);
});

test('it writes what the native command does', (t) => {
  const folder = folderWith(t, { 'é.wgsl': `\uFEFF${KERNEL}`, 'o.json': '{"glsl_version": 430}' });
  for (const [flags, extension] of [
    ['', 'spv'],
    ['', 'metal'],
    [' --options o.json', 'comp'],
    [' --minify', 'wgsl'],
  ]) {
    assert.equal(run(folder, `é.wgsl --overrides w=8 -o a.${extension}${flags}`).stderr, '');
    run(folder, `é.wgsl --overrides w=8 -o b.${extension}${flags}`, NATIVE);
    assert.deepEqual(
      readFileSync(join(folder, `a.${extension}`)),
      readFileSync(join(folder, `b.${extension}`)),
    );
  }
  assert.equal(run(folder, 'a.spv -f wgsl').stdout, run(folder, 'a.spv -f wgsl', NATIVE).stdout);
  assert.equal(JSON.parse(run(folder, '- -f reflection').stdout).overrides[0].name, 'w');
  assert.match(run(folder, '- -f formatted').stdout, /^override w: u32;/);
});

test('a failure has its exit code, and leaves the output as it was', (t) => {
  const folder = folderWith(t, {
    'a.wgsl': 'const a: u32 = 0.5;',
    'a.spv': 'old',
    'k.wgsl': KERNEL,
  });
  const wrong = run(folder, 'a.wgsl -o a.spv');
  assert.deepEqual(
    [wrong.status, wrong.stderr],
    [1, run(folder, 'a.wgsl -o a.spv', NATIVE).stderr],
  );
  assert.equal(
    JSON.parse(run(folder, 'a.wgsl --diagnostics-format json').stderr)[0].start.column,
    16,
  );
  for (const line of [
    'absent.wgsl',
    'absent.wesl',
    'k.wgsl --nonsense',
    'k.wgsl -f metal',
    'k.wgsl -D A',
    'k.wgsl --overrides w=1 -o no/a.spv',
  ]) {
    const { status, stderr } = run(folder, line);
    assert.equal(status, 2, line);
    assert.match(stderr, /^error: [^\n]*\n$/);
  }
  assert.equal(readFileSync(join(folder, 'a.spv'), 'utf8'), 'old');
  assert.deepEqual(readdirSync(folder), ['a.spv', 'a.wgsl', 'k.wgsl']);
});

const PROJECT = {
  'wesl.toml':
    'edition = "2026_pre"\n[dependencies]\nnoise = { path = "noise" }\nfun = { package = "@lorem/fun" }',
  'shaders/deep/main.wesl':
    'const a = package::tone::x + noise::hash::y + fun::z + extra::v + constants::C;',
  'shaders/tone.wesl': '@if(HDR) const x = 1; @else const x = 2;',
  'noise/hash.wgsl': 'const y = 3;',
  'extra/package.wesl': 'const v = 5;',
  'node_modules/@lorem/fun/wesl.toml': 'edition = "2026_pre"\nroot = "src"\ndependencies = "auto"',
  'node_modules/@lorem/fun/src/package.wesl': 'const z = base::w;',
  'node_modules/base/wesl.toml': 'edition = "2026_pre"',
  'node_modules/base/shaders/package.wesl': 'const w = 4;',
};

test('it finds the packages that the native command does', (t) => {
  const folder = folderWith(t, PROJECT);
  const line = 'shaders/deep/main.wesl -D HDR --constant C=6 --package extra=extra -f wgsl';
  const { stdout, stderr } = run(folder, line);
  assert.equal(stderr, '');
  assert.match(stdout, /const w = 4/);
  assert.equal(stdout, run(folder, line, NATIVE).stdout);
});

test('a name that stands for two packages is refused', (t) => {
  const folder = folderWith(t, {
    ...PROJECT,
    'shaders/deep/main.wesl': 'const a = noise::hash::y + fun::z;',
    'node_modules/@lorem/fun/src/package.wesl': 'const z = noise::hash::y;',
    'node_modules/noise/wesl.toml': 'edition = "2026_pre"',
  });
  const project = openProject(join(folder, 'shaders/deep/main.wesl'));
  assert.match(failureOf(() => check(project)).message, /the package 'noise' is both/);
});
