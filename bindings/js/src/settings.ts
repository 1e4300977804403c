// SPDX-License-Identifier: Apache-2.0
//
// Turns JavaScript's options into an `UmberOptions`, and the library's JSON into camel case.
import type { Call, Pointer } from './engine.js';
import { errorOf } from './error.js';
import type { LayoutOptions, Options } from './options.js';
import { newOptions, setParseOptions } from './program.js';
import type { Reflection } from './reflection.js';
import type { BindingPoint } from './types.js';

function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]),
  );
}

export function toCamelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

function toSnakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export function parseJson<Result>(json: string): Result {
  return renameKeys(JSON.parse(json), toCamelCase) as Result;
}

export function readReflection(call: Call, program: Pointer): Reflection {
  const json = call.takeString(call.c.umber_reflect_json(program));
  const reflection = parseJson<Reflection & { tooLarge?: true }>(json);
  if (!reflection.tooLarge) return reflection;
  throw errorOf('reflection-limit', "the module's reflection passes the size limit");
}

export function expectCount(name: string, value: number): number {
  if (value !== value >>> 0) {
    throw errorOf('invalid-option', `'${name}' must be a whole number that is not negative`);
  }
  return value;
}

export function putPoint(call: Call, { group, binding }: BindingPoint): Pointer {
  return call.putWords([expectCount('group', group), expectCount('binding', binding)]);
}

export function putOptions(call: Call, given: Options): Pointer {
  const { overrides = {}, allowedExtensions, dialect, ...rest } = given;
  const options = newOptions(call);
  const json = JSON.stringify(renameKeys(rest, toSnakeCase));
  const fault = call.c.umber_options_read_json(options, ...call.putText(json));
  if (fault !== 0) {
    throw errorOf('invalid-option', call.string(fault).replace(/'[a-z][\w.]*'/, toCamelCase));
  }
  setParseOptions(call, options, { allowedExtensions, dialect });
  // These go round JSON, since their keys are the author's, and their values may not be finite.
  for (const [key, value] of Object.entries(overrides)) {
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw errorOf('invalid-option', `the override '${key}' must be a number or a boolean`);
    }
    call.c.umber_options_set_override(options, call.putName(key), Number(value));
  }
  return options;
}

export function putLayoutOptions(call: Call, given: Options & LayoutOptions): Pointer {
  const { unfilterableTextures = [], dynamicBuffers = [], layout, limits, ...rest } = given;
  const { c } = call;
  const options = putOptions(call, rest);
  for (const point of unfilterableTextures) {
    call.expectSet(c.umber_options_add_unfilterable_texture(options, putPoint(call, point)));
  }
  for (const point of dynamicBuffers) {
    call.expectSet(c.umber_options_add_dynamic_buffer(options, putPoint(call, point)));
  }
  if (layout) {
    const json = JSON.stringify(layout);
    call.expectSet(c.umber_options_read_layout_json(options, ...call.putText(json)));
  }
  if (limits) {
    // A device's limits are getters of its prototype, which JSON would leave out.
    const plain: Record<string, unknown> = {};
    for (const name in limits) plain[name] = Reflect.get(limits, name);
    const json = JSON.stringify(plain);
    call.expectSet(c.umber_options_read_limits_json(options, ...call.putText(json)));
  }
  return options;
}
