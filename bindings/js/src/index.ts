// SPDX-License-Identifier: Apache-2.0
//
// `umber-wgsl`. docs/javascript.md is the guide.
export * from './compiler.js';
export * from './editor.js';
export { UmberError } from './error.js';
export type * from './options.js';
export type * from './reflection.js';
export type * from './types.js';
