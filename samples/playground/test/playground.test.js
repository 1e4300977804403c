// SPDX-License-Identifier: Apache-2.0
//
// Tries the built page in Chromium, as a user would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { after, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { compile } from 'umber-wgsl';
import { preview } from 'vite';
import { launchChromium } from '../../../bindings/js/test/support.js';

/** @typedef {import('playwright-core').Page} Page */

const server = await preview({ logLevel: 'silent', preview: { port: 0 } });
const address = server.resolvedUrls?.local[0] ?? '';
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));

const shading = (/** @type {string} */ color, declarations = '') => `${declarations}
@fragment fn main(@builtin(position) pixel: vec4f, @location(1) uv: vec2f) -> @location(0) vec4f {
    return ${color};
}`;

const linkTo = (/** @type {object} */ state) =>
  `#${deflateSync(JSON.stringify(state)).toString('base64url')}`;
const settled = (/** @type {Page} */ page) => page.locator('main[aria-busy=false]').waitFor();
const textOf = (/** @type {Page} */ page, /** @type {string} */ selector) =>
  page.locator(selector).innerText();
const sourceOf = async (/** @type {Page} */ page) =>
  (await page.locator('#editor .cm-line').allTextContents()).join('\n');

/**
 * Any error in the page, and any request to another place, fails the test.
 * @param {import('node:test').TestContext} t
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
async function open(t, fragment = '', options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1000, height: 600 },
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on(
    'request',
    (request) => request.url().includes(new URL(address).host) || faults.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address + fragment);
  await settled(page);
  return page;
}

/** @type {(page: Page, source: string) => Promise<void>} */
async function retype(page, source) {
  await page.getByLabel('WGSL source').press('Control+a');
  await page.keyboard.insertText(source);
  await settled(page);
}

/** @type {(page: Page) => Promise<Buffer>} */
async function download(page) {
  await settled(page);
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Download').click(),
  ]);
  return readFileSync(await file.path());
}

/**
 * The colour on the screen at a place in the preview, whose sides go from 0 to 1. Each channel is
 * rounded to a quarter.
 * @type {(page: Page, x: number, y: number) => Promise<number[]>}
 */
async function colorAt(page, x, y) {
  const screen = page.locator('#screen[aria-busy=false]');
  await screen.waitFor();
  assert.equal(await page.locator('#preview-note').textContent(), '');
  return page.evaluate(
    async ([png, x, y]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(1, 1).getContext('2d')
      );
      context.drawImage(image, -Math.floor(x * image.width), -Math.floor(y * image.height));
      return Array.from(
        context.getImageData(0, 0, 1, 1).data.slice(0, 3),
        (byte) => Math.round(byte / 63.75) / 4,
      );
    },
    /** @type {const} */ ([[...(await screen.screenshot())], x, y]),
  );
}

test('each tab follows the typing, and has what the package gives', async (t) => {
  const page = await open(t, linkTo({ source: shading('vec4f(0.125)'), tab: 'hlsl' }));
  assert.match(await textOf(page, '#output'), /0\.125/);
  const source = shading('vec4f(0.375)');
  await retype(page, source);
  assert.match(await textOf(page, '#output'), /0\.375/);
  /** @type {Record<string, import('umber-wgsl').Options>} */
  const targets = {
    'SPIR-V': {},
    MSL: { target: 'msl' },
    HLSL: { target: 'hlsl' },
    FXC: { target: 'hlsl-fxc' },
    GLSL: { target: 'glsl', glslDesktop: true },
    WebGL: { target: 'glsl', glslVersion: '300es' },
    Minified: { target: 'wgsl', minify: true },
  };
  for (const [name, options] of Object.entries(targets)) {
    await page.getByRole('tab', { name }).click();
    const { code } = compile(source, options);
    assert.deepEqual(
      await download(page),
      typeof code === 'string' ? Buffer.from(code) : Buffer.from(code.buffer),
    );
  }
});

test('the SPIR-V that is shown assembles to the binary', async (t) => {
  const source = `enable f16; @group(0) @binding(0) var<storage, read_write> é: array<vec2h>;
    @compute @workgroup_size(2) fn main() { switch i32(é[0].x) { case -3 { é[1].x = -0.3h; } default {} }
    é[2].y = f16(sin(f32(é[3].x) * -1e-7)); }`;
  // All of it must be in view, since the editor draws no more.
  const page = await open(t, linkTo({ source, tab: 'spirv' }), {
    viewport: { width: 900, height: 5000 },
  });
  const shown = (await page.locator('#output .cm-line').allTextContents()).join('\n');
  const canonical = (/** @type {Buffer} */ input) => {
    const ids = new Map();
    return execFileSync('spirv-dis', ['--raw-id', '--no-header', '--no-indent', '-'], {
      input,
      encoding: 'utf8',
    }).replace(/%\d+/g, (id) => ids.get(id) ?? ids.set(id, `%${ids.size}`).get(id));
  };
  const assembled = execFileSync('spirv-as', ['--target-env', 'spv1.3', '-o', '-', '-'], {
    input: shown,
  });
  assert.equal(canonical(assembled), canonical(await download(page)));
});

test('the examples are valid, but for the one whose fixes mend it', async (t) => {
  const page = await open(t);
  const count = readdirSync('examples').length;
  for (let i = 0; i < count; ++i) {
    await page.getByLabel('Examples').selectOption(String(i));
    await settled(page);
    assert.equal(await textOf(page, '#verdict'), i < count - 1 ? 'Valid' : '3 errors');
  }
  assert.ok((await page.locator('.cm-lintRange-error').count()) > 0);
  for (let i = 0; i < 3; ++i) {
    await page.getByRole('button', { name: 'Fix', exact: true }).first().click();
    await settled(page);
  }
  assert.equal(await textOf(page, '#verdict'), 'Valid');
});

test('the keyboard alone can describe, format, find a problem and change tabs', async (t) => {
  const page = await open(t, linkTo({ source: '/*😀*/const   half=0.5f;', tab: 'msl' }));
  const focused = () =>
    page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  const tabTo = async (/** @type {string} */ name) => {
    for (let i = 0; i < 12 && (await focused()) !== name; ++i) await page.keyboard.press('Tab');
    assert.equal(await focused(), name);
  };
  await tabTo('WGSL source');
  await page.keyboard.press('End');
  for (let i = 0; i < 8; ++i) await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Control+i');
  assert.match(await textOf(page, '.description'), /const half: f32/);

  await page.keyboard.press('Shift+Alt+F');
  await page.getByText('const half = 0.5f;').waitFor();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('const b = hlaf;');
  await settled(page);
  await page.keyboard.press('F8');
  assert.equal(await page.evaluate(() => String(getSelection())), 'hlaf');

  await tabTo('MSL');
  await page.keyboard.press('ArrowRight');
  assert.equal(await textOf(page, '[role=tab][aria-selected=true]:focus'), 'HLSL');
});

test("a shader's text stays text, under the pointer too", async (t) => {
  const markup = '<img src=x id=injected>';
  const page = await open(
    t,
    linkTo({ source: `// ${markup}\nfn named() {}\nconst a = "${markup}";`, tab: markup }),
  );
  await page.getByText('named').hover();
  assert.match(await textOf(page, '.description'), /fn named/);
  assert.match(await textOf(page, '#problems'), /error/);
  assert.equal(await page.locator('#injected').count(), 0);
});

test('the picture of a buffer shows its padding, however large it is', async (t) => {
  const page = await open(
    t,
    linkTo({
      source: `struct S { a: f32, b: vec3f, c: array<vec3f, 100> }
    @group(1) @binding(2) var<uniform> s: S;`,
    }),
  );
  assert.match(await textOf(page, '#buffers'), /uniform 1:2 · 1,632 bytes · 416 of padding/);
  const titles = await page
    .locator('#buffers [title]')
    .evaluateAll((all) => all.map((cell) => cell.ariaLabel));
  assert.deepEqual(titles.slice(0, 4), [
    'a: f32, 4 bytes at 0',
    'padding, 12 bytes at 4',
    'b: vec3f, 12 bytes at 16',
    'padding, 4 bytes at 28',
  ]);
  assert.equal(titles.at(-1), '98 more, 1,568 bytes at 64');
  const levels = Array.from({ length: 28 }, (_, i) => `struct S${i + 1} { a: S${i}, b: S${i} }`);
  await retype(
    page,
    `struct S0 { a: f32 } ${levels.join('\n')} @group(0) @binding(0) var<storage> s: S28;`,
  );
  assert.match(await textOf(page, '#buffers'), /1,073,741,824 bytes · no padding/);
});

test('the preview is upright, and has its uniforms, overrides and textures', async (t) => {
  const declarations = `override blue = 0.0;
    struct Frame { other: f32, resolution: vec2f } @group(2) @binding(3) var<uniform> frame: Frame;`;
  const source = shading('vec4f(uv.x, pixel.y / frame.resolution.y, blue, 1)', declarations);
  const page = await open(t, linkTo({ source }));
  assert.deepEqual(await colorAt(page, 0.75, 0.25), [0.75, 0.25, 0]);
  await page.getByLabel('blue').fill('1');
  await settled(page);
  assert.deepEqual(await colorAt(page, 0.25, 0.5), [0.25, 0.5, 1]);

  await retype(
    page,
    shading(
      'textureSample(image, taps, uv)',
      '@group(0) @binding(0) var image: texture_2d<f32>; @group(0) @binding(1) var taps: sampler;',
    ),
  );
  assert.deepEqual(await colorAt(page, 0.06, 0.06), [1, 1, 0.75]);
  assert.deepEqual(await colorAt(page, 0.19, 0.06), [0.75, 0.25, 0.25]);
  await retype(page, shading('stored', '@group(0) @binding(0) var<storage> stored: vec4f;'));
  assert.match(await textOf(page, '#preview-note'), /^No preview: .*storage/);
});

test('time passes in the preview once it plays', async (t) => {
  const source = shading(
    'vec4f(saturate(time * 100), 0, 0, 1)',
    '@group(0) @binding(0) var<uniform> time: f32;',
  );
  const page = await open(t, linkTo({ source }));
  assert.deepEqual(await colorAt(page, 0.5, 0.5), [0, 0, 0]);
  await page.getByText('Play', { exact: true }).click();
  let red = 0;
  for (let i = 0; i < 20 && red < 1; ++i) [red] = await colorAt(page, 0.5, 0.5);
  assert.equal(red, 1);
});

test('a dropped file becomes WGSL, or is refused with the cause', async (t) => {
  const page = await open(t, linkTo({ source: '' }));
  /** @type {(name: string, bytes: Uint8Array) => Promise<void>} */
  const drop = async (name, bytes) => {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      /** @type {const} */ ([name, [...bytes]]),
    );
    await page.getByLabel('WGSL source').dispatchEvent('drop', { dataTransfer });
  };
  const binary = new Uint8Array(compile(shading('vec4f(0, 1, 0, 1)')).code.buffer);
  await drop('green.spv', binary);
  await page.locator('#editor').getByText('@fragment').waitFor();
  await settled(page);
  assert.deepEqual(await colorAt(page, 0.5, 0.5), [0, 1, 0]);
  const before = await sourceOf(page);

  await drop('cut.spv', binary.subarray(0, 40));
  await page.getByText('Cannot open cut.spv: ').waitFor();
  await drop('old.wgsl', Buffer.from('// é', 'latin1'));
  await page.getByText(/Cannot open old\.wgsl: .*UTF-8/).waitFor();
  assert.equal(await sourceOf(page), before);
  await drop('windows.wgsl', Buffer.from('\uFEFFconst é = 1;\r\nconst b = 2;'));
  await page.getByText('const b = 2;').waitFor();
  assert.equal(await sourceOf(page), 'const é = 1;\nconst b = 2;');
});

test('a link holds the whole state, and a damaged one says so', async (t) => {
  const source =
    'override w = 1u; // 😀\n@compute @workgroup_size(w) fn a() {}\n@compute @workgroup_size(1) fn b() {}';
  const page = await open(t, linkTo({ source: '' }));
  await retype(page, source);
  await page.getByRole('tab', { name: 'HLSL' }).click();
  await page.getByLabel('Entry point').selectOption('a');
  await page.locator('#overrides input').fill('24');
  await page.getByText('Copy link').click();
  await page.getByText('The link is copied').waitFor();
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));

  const second = await open(t, hash);
  assert.equal(await sourceOf(second), source);
  assert.match(await textOf(second, '#output'), /numthreads\(24, 1, 1\)/);
  await second.goto(address + hash.slice(0, -9));
  await second.getByText('damaged or cut short').waitFor();
  assert.equal(await sourceOf(second), source);
});

test('a compile that never ends neither freezes the page nor holds up the next', async (t) => {
  const page = await open(t, linkTo({ source: '' }));
  // Every shader ends too soon for this, so the worker is made to hang on its next job.
  await page.workers()[0].evaluate(
    () =>
      void (self.onmessage = () => {
        for (;;);
      }),
  );
  await page.getByLabel('WGSL source').pressSequentially('const a');
  await page.getByText('Compiling…').waitFor();
  await page.getByLabel('WGSL source').pressSequentially(' = 1;');
  await settled(page);
  assert.equal(await textOf(page, '#verdict'), 'Valid');
});

test('it fits a phone, in light and in dark', async (t) => {
  const page = await open(t, '', { viewport: { width: 360, height: 700 }, isMobile: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await background(), 'rgb(243, 237, 229)');
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.equal(await background(), 'rgb(20, 17, 15)');
});
