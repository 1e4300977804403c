#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Usage: time.mjs LINKS.json, in the form that umber-link-benchmark reads. Prints for each link its
// least CPU time in microseconds, once the engine is warm.
import { readFileSync } from 'node:fs';
import { link } from 'wesl';

/** @type {{files: Record<string, string>, links: {root: string, features: string[]}[]}} */
const { files, links } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
/** @type {Record<string, Record<string, string>>} */
const packages = {};
for (const [path, text] of Object.entries(files)) {
  const [name, ...rest] = path.split('/');
  const file = rest.join('/');
  // It calls a package's own module lib.wesl.
  (packages[name] ??= {})[file === 'package.wesl' ? 'lib.wesl' : file] = text;
}

for (const { root, features } of links) {
  const [packageName, ...rest] = root.split('/');
  const request = {
    packageName,
    weslSrc: packages[packageName],
    rootModuleName: rest.join('/'),
    conditions: Object.fromEntries(features.map((name) => [name, true])),
    libs: Object.entries(packages)
      .filter(([name]) => name !== packageName)
      .map(([name, modules]) => ({ name, modules, edition: '2026_pre' })),
  };
  let least = Infinity;
  for (let round = 0; round < 30; round++) {
    const start = process.cpuUsage();
    await link(request);
    const { user, system } = process.cpuUsage(start);
    least = Math.min(least, user + system);
  }
  console.log(least);
}
