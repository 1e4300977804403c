#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Opens a blank page in Chromium, on SwiftShader. Each line of the input is a JSON array of the jobs
// that webgl_page.mjs describes, and is answered by a line with an array of their results.
/* global URL */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-watchdog',
         '--disable-gpu-process-crash-limit', '--disable-domain-blocking-for-3d-apis',
         '--disable-background-networking', '--disable-component-update', '--disable-sync',
         '--disable-quic', '--no-first-run'],
});
const page = await browser.newPage();
const source = readFileSync(new URL('webgl_page.mjs', import.meta.url), 'base64');
const inPage = await page.evaluateHandle((url) => import(url), `data:text/javascript;base64,${source}`);

for await (const line of createInterface({ input: process.stdin })) {
  const results = await inPage.evaluate(
      ({ answer }, jobs) => JSON.stringify(JSON.parse(jobs).map(answer)), line);
  process.stdout.write(results + '\n');
}
await browser.close();
