// SPDX-License-Identifier: Apache-2.0
//
// Builds and serves the project in ./app, and opens it in Chromium.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { createServer, preview } from 'vite';
import { launchChromium } from './support.js';

const RIGHT = '2 lights: 60,60,40; true';
const browser = await launchChromium();
after(() => browser.close());

function newProject() {
  const root = mkdtempSync(resolve('project-'));
  cpSync('app', root, { recursive: true });
  return root;
}

/** @type {(root: string, tool: string, ...flags: string[]) => { status: number | null, log: string }} */
function run(cwd, tool, ...flags) {
  const env = { ...process.env, NO_COLOR: '1' };
  const { status, stdout, stderr } = spawnSync(resolve('node_modules/.bin', tool), flags, {
    cwd,
    env,
    encoding: 'utf8',
  });
  return { status, log: stdout + stderr };
}

/** @param {{ resolvedUrls: { local: string[] } | null }} server */
async function open(server) {
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  return page;
}

test('a build has the linked, minified shader, whose layouts are right and typed', async (t) => {
  const root = newProject();
  const build = run(root, 'vite', 'build');
  assert.equal(build.status, 0, build.log);
  const assets = join(root, 'dist/assets');
  const script = readdirSync(assets).find((name) => name.endsWith('.js')) ?? '';
  assert.match(readFileSync(join(assets, script), 'utf8'), /fn add_lights\(\)\{/);
  assert.doesNotMatch(readFileSync(join(assets, script), 'utf8'), /radiance/);

  const server = await preview({
    root,
    logLevel: 'silent',
    preview: { host: '127.0.0.1', port: 0 },
  });
  t.after(() => server.close());
  assert.equal(await (await open(server)).locator('output:not(:empty)').textContent(), RIGHT);

  appendFileSync(
    join(root, 'main.ts'),
    `
    const stage: 'compute' = shader.entryPoints.add_lights.stage;
    const buffers: GPUVertexState['buffers'] = shader.layout.vertexBuffers ?? [];
    pack(shader.structs.Light, { power: 1, colour: [0, 0, 0] });`,
  );
  assert.match(run(root, 'tsc').log, /^main\.ts\S*: error TS\d+: [^\n]*'colour'[^\n]*\n$/);
});

test('a build fails at the place of an error', () => {
  const root = newProject();
  writeFileSync(
    join(root, 'shaders/light.wesl'),
    'struct Light { a: f32 }\nfn radiance(l: Light) -> vec3f { return 1; }',
  );
  const { status, log } = run(root, 'vite', 'build');
  assert.equal(status, 1);
  assert.match(log, /light\.wesl:2:41/);
});

test('the overlay shows an error in an imported file, until it is mended', async (t) => {
  const root = newProject();
  const light = join(root, 'shaders/light.wesl');
  const right = readFileSync(light, 'utf8');
  const wrong = right.replace('* 10;', '* tenn; /* <b>bold</b> */');
  writeFileSync(light, wrong);
  const server = await createServer({
    root,
    logLevel: 'silent',
    server: { host: '127.0.0.1', port: 0 },
  });
  t.after(() => server.close());
  const page = await open(await server.listen());
  const overlay = page.locator('vite-error-overlay');
  assert.match(await overlay.locator('.message-body').innerText(), /tenn/);
  assert.match(await overlay.locator('.file').innerText(), /light\.wesl:3:\d+/);
  assert.match(await overlay.locator('.frame').innerText(), /<b>bold<\/b>.*\n +\| +\^{4}/);

  writeFileSync(light, right);
  await page.getByText(RIGHT).waitFor();
  assert.equal(await overlay.count(), 0);
  writeFileSync(light, right.replace('* 10', '* 100'));
  await page.getByText('2 lights: 600,600,400').waitFor();
  writeFileSync(light, wrong);
  await overlay.locator('.message-body').waitFor();
});
