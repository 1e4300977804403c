// SPDX-License-Identifier: Apache-2.0
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { check, compile, compilePipeline, format, hover, layout, lint, reflect } from 'umber-wgsl';
import { check as checkAlone } from 'umber-wgsl/check';
import { fromSpirv } from 'umber-wgsl/spirv';
import { ROOT, failureOf } from './support.js';

const KERNEL = `
  override my_Width: u32;
  @group(1) @binding(2) var<storage, read_write> counts: array<u32>;
  @compute @workgroup_size(my_Width) fn count(@builtin(local_invocation_index) i: u32) { counts[i]++; }`;

const DRAWING = `
  @group(0) @binding(0) var<uniform> shift: vec4f;
  @group(0) @binding(1) var image: texture_2d<f32>;
  @group(0) @binding(2) var taps: sampler;
  @vertex fn place(@location(0) at: vec4f) -> @builtin(position) vec4f { return at + shift; }
  @fragment fn paint() -> @location(0) vec4f { return textureSample(image, taps, vec2f()); }`;

const installed = (/** @type {string} */ name) => new URL(name, import.meta.resolve('umber-wgsl'));
const codeOf = (/** @type {() => unknown} */ work) => failureOf(work).diagnostics[0].code;

test('the modules keep to their sizes', (t) => {
  for (const [name, most] of Object.entries({ check: 170, full: 500, host: 600, spirv: 500 })) {
    const size = execFileSync('gzip', ['-9'], {
      input: readFileSync(installed(`${name}.wasm`)),
    }).length;
    t.diagnostic(`${name}.wasm: ${size} bytes gzipped`);
    assert.ok(size < most * 1000, `${name}.wasm has ${size} bytes`);
  }
});

test("the package has the library's version", () => {
  const { version } = JSON.parse(readFileSync(installed('../package.json'), 'utf8'));
  assert.ok(
    readFileSync(`${ROOT}/include/umber/version.h`, 'utf8').includes(`UMBER_VERSION "${version}"`),
  );
});

test('the examples of the manual print what it says', async (t) => {
  const page = readFileSync(`${ROOT}/docs/javascript.md`, 'utf8');
  const examples = [...page.matchAll(/```js\n((?:(?!```).)*)```\n\n```text\n(.*?)```/gs)];
  assert.ok(examples.length >= 3);
  for (const [, code, expected] of examples) {
    let printed = '';
    const log = t.mock.method(
      console,
      'log',
      (/** @type {unknown[]} */ ...all) => (printed += `${all.join(' ')}\n`),
    );
    const resolved = code.replace(
      /from '(.*?)'/g,
      (_, name) => `from '${import.meta.resolve(name)}'`,
    );
    await import(`data:text/javascript,${encodeURIComponent(resolved)}`);
    log.mock.restore();
    assert.equal(printed, expected);
  }
});

test('compile gives the code, and what the host must bind', () => {
  const bindings = [{ source: { group: 1, binding: 2 }, target: { group: 0, binding: 7 } }];
  const output = compile(KERNEL, { target: 'hlsl', overrides: { my_Width: 32 }, bindings });
  assert.match(output.code, /register\(u7/);
  assert.deepEqual(output.workgroupSize, [32, 1, 1]);
  assert.deepEqual(
    output.slots.map(({ kind, target }) => [kind, target.binding]),
    [['storage-buffer', 7]],
  );
  assert.equal(output.stage, 'compute');
  assert.deepEqual(
    [...compile(KERNEL, { overrides: { my_Width: 1 }, spirvVersion: '1.4' }).code.subarray(0, 2)],
    [0x07230203, 0x10400],
  );
});

test('each option that has a type is one that the library knows', () => {
  const types = readFileSync(installed('options.d.ts'), 'utf8');
  const body = /interface Options .*?\n}/s.exec(types)?.[0] ?? '';
  const names = [...body.matchAll(/^ {4}(\w+)\?: /gm)].map(([, name]) => name);
  assert.ok(names.length > 40);
  for (const name of names) {
    assert.doesNotMatch(failureOf(() => compile('?', { [name]: '' })).message, /unknown option/);
  }
});

test('a wrong option is named as JavaScript spells it', () => {
  const message = (/** @type {object} */ options) =>
    failureOf(() => compile(KERNEL, options)).message;
  assert.match(message({ entryPiont: 'a' }), /unknown option 'entryPiont'/);
  assert.match(message({ target: 'metal' }), /msl/);
  assert.match(message({ overrides: { my_Width: '3' } }), /must be a number/);
  assert.match(message({ overrides: { my_Width: NaN } }), /my_Width/);
  assert.match(message({ memoryBudget: 2 ** 32 + 1e6 }), /memoryBudget/);
  assert.match(message({ allowedExtensions: ['f17'] }), /unknown extension 'f17'/);
  assert.throws(() => compile(/** @type {never} */ (undefined)), TypeError);
  assert.throws(() => check({ name: 'a\0b', text: '' }), TypeError);
});

for (const [name, checker] of Object.entries({ compiler: check, 'small module': checkAlone })) {
  test(`the ${name} places diagnostics and fixes by the offsets of a string`, () => {
    const text = '/* 😀é */\r\n/*😀*/ const a = normalise(vec2f(1));';
    const {
      ok,
      diagnostics: [error],
      report,
    } = checker({ name: 'ü.wgsl', text });
    assert.equal(ok, false);
    assert.deepEqual(
      [error.file, error.severity, error.start.line, error.start.column],
      ['ü.wgsl', 'error', 2, 18],
    );
    assert.equal(text.slice(error.start.offset, error.end.offset), 'normalise');
    assert.ok(error.fix);
    assert.ok(
      checker(
        text.slice(0, error.fix.start.offset) +
          error.fix.replacement +
          text.slice(error.fix.end.offset),
      ).ok,
    );
    assert.match(report, /^ü\.wgsl:2:17: error: .*\n.*normalise.*\n +\^{9}\n/);
  });

  test(`the ${name} takes files, bytes and extensions`, () => {
    const [twice] = checker([
      { name: 'a', text: 'const x = 1;' },
      { name: 'b', text: 'const x = 2;' },
    ]).diagnostics;
    assert.deepEqual([twice.file, twice.notes[0].file], ['b', 'a']);
    assert.match(checker({ name: 'a', text: Uint8Array.of(47, 47, 0xe9) }).report, /UTF-8/);
    assert.equal(checker('\uFEFFconst x = 1;').diagnostics[0].code, 'byte-order-mark');
    assert.deepEqual(checker(''), { ok: true, diagnostics: [], report: '' });
    assert.equal(checker('enable f16;').ok, true);
    assert.equal(checker('var<private> a: u64;').ok, false);
    assert.equal(checker('var<private> a: u64;', { dialect: 'wgpu' }).ok, true);
    assert.equal(checker('enable f16;', { allowedExtensions: [] }).ok, false);
  });
}

test('warnings come with the code, once', () => {
  const source = `diagnostic(warning, derivative_uniformity);
    @fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }`;
  assert.deepEqual(
    compile(source).diagnostics.map(({ severity }) => severity),
    ['warning'],
  );
  const stage = {
    shader: `${source} @vertex fn v() -> V { return V(); }
    struct V { @builtin(position) p: vec4f, @location(0) x: f32 }`,
  };
  assert.equal(compilePipeline({ vertex: stage, fragment: stage }).diagnostics.length, 1);
});

test('a project links from an object or a function', () => {
  /** @type {Record<string, string>} */
  const files = {
    'app/main.wesl': 'const a = package::b::value + constants::MORE;',
    'app/b.wesl': '@if(BIG) const value = 100; @else const value = 1;',
  };
  const project = { root: 'app/main.wesl', features: { BIG: true }, constants: { MORE: 77 } };
  const { code } = compile({ ...project, files }, { target: 'wgsl' });
  assert.match(code, /= 100;/);
  assert.match(code, /= 77;/);
  // The function may call the compiler itself.
  const read = (/** @type {string} */ path) => (check('').ok ? files[path] : undefined);
  assert.equal(compile({ ...project, files: read }, { target: 'wgsl' }).code, code);
  assert.equal(check({ root: 'app/main.wesl', files }).diagnostics[0].file, 'app/main.wesl');

  const fault = new Error('no disk');
  assert.throws(
    () =>
      check({
        ...project,
        files: () => {
          throw fault;
        },
      }),
    fault,
  );
  assert.ok(check({ ...project, files }).ok);
});

test('a pipeline has its stages and its layout', () => {
  const stage = { shader: DRAWING };
  const pipeline = compilePipeline(
    { vertex: stage, fragment: stage },
    { target: 'glsl', glslVersion: '300es' },
  );
  assert.match(pipeline.vertex.code, /gl_Position/);
  assert.match(pipeline.fragment.code, /^#version 300 es/);
  assert.deepEqual(pipeline.layout, layout(DRAWING));
  const { compute } = compilePipeline({ compute: { shader: KERNEL, overrides: { my_Width: 9 } } });
  assert.deepEqual(compute.workgroupSize, [9, 1, 1]);
  assert.equal(
    codeOf(() => compilePipeline({ compute: { ...stage, entryPoint: 'place' } })),
    'pipeline-stage',
  );
  const needy = { shader: '@fragment fn f(@location(3) x: f32) {}' };
  assert.equal(
    codeOf(() => compilePipeline({ vertex: stage, fragment: needy })),
    'stage-interface',
  );
});

test('layouts are made, and checked against others and against limits', () => {
  const { entries } = layout(DRAWING, {
    unfilterableTextures: [{ group: 0, binding: 1 }],
    dynamicBuffers: [{ group: 0, binding: 0 }],
  }).bindGroupLayouts[0];
  assert.equal(entries[0].buffer?.hasDynamicOffset, true);
  assert.equal(entries[1].texture?.sampleType, 'unfilterable-float');
  const narrow = layout(DRAWING, { entryPoint: 'place' });
  assert.equal(narrow.bindGroupLayouts[0].entries.length, 1);
  assert.match(failureOf(() => layout(DRAWING, { layout: narrow })).message, /image/);
  // A device's limits are inherited.
  const limits = Object.create({ maxSamplersPerShaderStage: 0 });
  assert.equal(
    codeOf(() => layout(DRAWING, { limits })),
    'pipeline-limit',
  );
});

test("reflection is in camel case, but for the author's names", () => {
  const { entryPoints, variables, overrides } = reflect(KERNEL);
  assert.deepEqual(
    [entryPoints[0].name, variables[0].minBindingSize, overrides[0].name],
    ['count', 4, 'my_Width'],
  );
  assert.equal(
    codeOf(() => reflect('fn')),
    check('fn').diagnostics[0].code,
  );
});

test('SPIR-V becomes WGSL', () => {
  const { code: words } = compile(DRAWING, { entryPoint: 'place' });
  const { code, reflection } = fromSpirv(words);
  assert.ok(check(code).ok);
  assert.equal(reflection.entryPoints[0].stage, 'vertex');
  const unaligned = new Uint8Array(words.byteLength + 1).subarray(1);
  unaligned.set(new Uint8Array(words.buffer));
  assert.equal(fromSpirv(unaligned).code, code);
  assert.notEqual(fromSpirv(words, { flipY: true }).code, code);
  assert.equal(
    codeOf(() => fromSpirv(words.subarray(0, 20))),
    'invalid-spirv',
  );
  assert.equal(
    codeOf(() => fromSpirv(unaligned.subarray(1))),
    'invalid-spirv',
  );
  assert.equal(
    codeOf(() => fromSpirv(words, { arrayBindingStride: -1 })),
    'invalid-option',
  );
});

test("the editor's tools format, lint and describe", () => {
  assert.equal(
    format('\uFEFFfn f(){\nlet a=1;}', { indent: 2 }),
    '\uFEFFfn f() {\n  let a = 1;\n}\n',
  );
  assert.equal(failureOf(() => format('fn f( {')).diagnostics[0].start.line, 1);
  assert.equal(
    codeOf(() => format('', { width: 1.5 })),
    'invalid-option',
  );
  const idle = '@compute @workgroup_size(64) fn f() { let idle = 1; }';
  assert.deepEqual(
    lint(idle).diagnostics.map(({ code }) => code),
    ['unused-declaration'],
  );
  assert.equal(lint('fn').ok, false);
  const source = '/*😀*/ const été = 1.5f; const b = été;';
  const found = hover(source, source.length - 3);
  assert.equal(source.slice(found?.start, found?.end), 'été');
  assert.match(found?.code ?? '', /const été/);
  assert.equal(hover(source, 3), undefined);
});

test('each instance has a seed of its own, and calls leave no memory behind', async (t) => {
  const { Engine } = await import(installed('engine.js').href);
  const { parseWgsl, verdictOf } = await import(installed('program.js').href);
  const random = t.mock.method(crypto, 'getRandomValues');
  const engine = await Engine.load(installed('check.wasm'));
  const memoryAfterCall = () =>
    engine.run((/** @type {{ c: { memory: WebAssembly.Memory } }} */ call) => {
      verdictOf(call, parseWgsl(call, `${' '.repeat(20_000)}fn`, 0));
      return call.c.memory.buffer.byteLength;
    });
  const first = memoryAfterCall();
  for (let i = 0; i < 200; ++i) memoryAfterCall();
  assert.equal(memoryAfterCall(), first);
  assert.equal(random.mock.callCount(), 1);

  // After a trap, the next call gets a new instance.
  const trap = (/** @type {{ c: { umber_program_ok(p: number): void } }} */ call) =>
    call.c.umber_program_ok(-8);
  assert.equal(
    codeOf(() => engine.run(trap)),
    'internal-error',
  );
  assert.equal(memoryAfterCall(), first);
  assert.equal(random.mock.callCount(), 2);
});
