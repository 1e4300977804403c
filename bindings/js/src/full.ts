// SPDX-License-Identifier: Apache-2.0
//
// The module that has all that `umber-wgsl` offers.
import { Engine } from './engine.js';

export const engine = await Engine.load(new URL('./full.wasm', import.meta.url));
