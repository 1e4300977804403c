// SPDX-License-Identifier: Apache-2.0
//
// What the tests share. ./run sets the environment.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { UmberError } from 'umber-wgsl/check';

export const ROOT = /** @type {string} */ (process.env.UMBER_ROOT);
export const NATIVE = `${process.env.UMBER_BUILD}/umber`;
export const IS_THOROUGH = Boolean(process.env.UMBER_THOROUGH);
export const TARGETS = /** @type {const} */ (['spirv', 'msl', 'hlsl', 'hlsl-fxc', 'glsl', 'wgsl']);

/**
 * A folder with these files, until the test ends.
 * @param {import('node:test').TestContext} test
 * @param {Record<string, string | Uint8Array>} files
 */
export function folderWith(test, files) {
  const folder = mkdtempSync(join(tmpdir(), 'umber-'));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** @param {() => unknown} work */
export function failureOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof UmberError) return error;
    throw error;
  }
  assert.fail('it succeeded');
}

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--enable-unsafe-webgpu',
      '--enable-features=Vulkan',
      '--use-vulkan=swiftshader',
      '--use-angle=swiftshader',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
    ],
  });
}
