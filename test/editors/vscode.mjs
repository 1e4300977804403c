// SPDX-License-Identifier: Apache-2.0
//
// Usage: node vscode.mjs ADDRESS SHADER
// Opens a shader in the VS Code at ADDRESS, mends its error, and asks for its MSL. It prints the
// problem and the code that were shown, as JSON.
/* global URL */
import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { chromium } from 'playwright-core';

const [address, shader] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-background-networking', '--disable-component-update',
         '--disable-sync', '--disable-quic', '--no-first-run',
         '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
const page = await browser.newPage();
page.setDefaultTimeout(180_000);

const url = new URL(address);
url.searchParams.set('folder', dirname(shader));
await page.goto(url.href);
await page.getByRole('treeitem', { name: /\.wgsl/ }).dblclick();
await page.locator('.squiggly-error').waitFor({ state: 'attached' });
await page.keyboard.press('Control+Shift+M');
const row = page.locator('.marker-message-details-container').first();
const problem = await row.innerText();

// A double click selects what is wrong.
await row.dblclick();
await page.locator('.editor-instance .monaco-editor.focused').waitFor();
await page.keyboard.type('2');
await page.locator('.squiggly-error').waitFor({ state: 'detached' });

await page.keyboard.press('F1');
await page.locator('.quick-input-box input').fill('>Umber: Show Generated Code');
await page.getByRole('option', { name: 'Show Generated Code' }).first().click();
await page.getByRole('option', { name: 'msl', exact: true }).click();
const code = await page.locator('.view-lines', { hasText: '#include' }).innerText();
console.log(JSON.stringify({ problem, code }));
await browser.close();
