// SPDX-License-Identifier: Apache-2.0
//
// Makes an `UmberProgram` of WGSL, or of a WESL project.
import type { Call, Pointer } from './engine.js';
import { errorOf } from './error.js';
import { expectNoOthers, fileFields, parseWgsl, putFiles } from './program.js';
import type { Project, Shader } from './types.js';

function link(call: Call, project: Project, options: Pointer): Pointer {
  const { root, files, features = {}, constants = {}, ...others } = project;
  const { c } = call;
  expectNoOthers(others);
  for (const [name, on] of Object.entries(features)) {
    if (typeof on !== 'boolean') {
      throw errorOf('invalid-option', `the feature '${name}' must be true or false`);
    }
    call.expectSet(c.umber_options_set_feature(options, call.putName(name), Number(on)));
  }
  for (const [name, value] of Object.entries(constants)) {
    const expression = call.putName(String(value));
    call.expectSet(c.umber_options_set_constant(options, call.putName(name), expression));
  }

  // An exception must not pass through the module, so it waits until the link has ended.
  const thrown: unknown[] = [];
  let handle: Pointer;
  if (typeof files === 'function') {
    call.readFile = (path, result) => {
      try {
        const name = call.string(path);
        const found = thrown.length === 0 ? files(name) : undefined;
        if (found === undefined) return false;
        const isText = typeof found === 'string' || ArrayBuffer.isView(found);
        const fields = fileFields(call, isText ? { name, text: found } : found);
        new Uint32Array(c.memory.buffer, result, fields.length).set(fields);
        return true;
      } catch (error) {
        thrown.push(error);
        return false;
      }
    };
    handle = c.umber_js_project_create(options);
  } else {
    const list = Object.entries(files).map(([name, text]) => ({ name, text }));
    handle = c.umber_project_create(...putFiles(call, list), options);
  }
  call.own(handle, c.umber_project_release);
  const program = c.umber_project_link(handle, call.putName(root), options);
  call.own(program, c.umber_program_release);
  if (thrown.length > 0) throw thrown[0];
  return program;
}

/** It may change `options`, so those serve for no other shader. */
export function parseShader(call: Call, shader: Shader, options: Pointer): Pointer {
  const isProject = typeof shader === 'object' && shader !== null && 'root' in shader;
  return isProject ? link(call, shader, options) : parseWgsl(call, shader, options);
}
