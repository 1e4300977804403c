#!/usr/bin/env node
// SPDX-License-Identifier: Apache-2.0
//
// Reads a JSON array of WGSL sources. For each, writes a line of JSON with naga's error, or "", to
// the file that the argument names. A panic leaves naga unusable, so it ends the process.
import { openSync, readFileSync, writeSync } from 'node:fs';
import { NagaError, parseWgsl, validate } from 'naga-wasm';

/** @param {string} source */
function errorIn(source) {
  let module;
  try {
    module = parseWgsl(source);
    validate(module).free();
    return '';
  } catch (error) {
    if (error instanceof NagaError) return error.formatted;
    throw error;
  } finally {
    module?.free();
  }
}

const answers = openSync(process.argv[2], 'w');
for (const source of JSON.parse(readFileSync(0, 'utf8'))) {
  writeSync(answers, JSON.stringify(errorIn(source)) + '\n');
}
