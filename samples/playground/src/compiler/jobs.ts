// SPDX-License-Identifier: Apache-2.0
//
// What the page asks of the compiler. Each result is small enough for the page to show at once.
import * as umber from 'umber-wgsl';
import type { State } from '../state.ts';
import { TABS, type Tab } from '../tabs.ts';
import { disassemble } from './disassembler.ts';
import { picturesOf } from './pictures.ts';
import { sceneOf } from './scene.ts';

const MOST_SHOWN_CHARACTERS = 500_000;
const MOST_ENTRY_POINTS = 200;
const MOST_OVERRIDES = 16;
// Unused declarations are normal while one writes, and the pictures show padding.
const LINTS = ['unreachable-code', 'unused-binding'];

function generate({ source, tab }: State, options: umber.Options, reflection: umber.Reflection) {
  const start = performance.now();
  try {
    const { options: target }: Tab = TABS[tab];
    if (target === undefined) {
      const text = `${JSON.stringify(tab === 'layout' ? umber.layout(source, options) : reflection, null, 2)}\n`;
      return { text, file: new Blob([text]) };
    }
    const { code } = umber.compile(source, { ...target, ...options });
    const milliseconds = performance.now() - start;
    if (typeof code === 'string') return { text: code, file: new Blob([code]), milliseconds };
    return { text: disassemble(code), file: new Blob([code.buffer as ArrayBuffer]), milliseconds };
  } catch (error) {
    if (!(error instanceof umber.UmberError)) throw error;
    return { text: error.report };
  }
}

function describeModule(state: State) {
  const reflection = umber.reflect(state.source);
  const entryPoints = reflection.entryPoints.slice(0, MOST_ENTRY_POINTS).map(({ name }) => name);
  const entryPoint = entryPoints.includes(state.entryPoint)
    ? state.entryPoint
    : (entryPoints.at(-1) ?? '');
  const given = reflection.overrides.filter(({ name }) => Object.hasOwn(state.overrides, name));
  const overrides = Object.fromEntries(
    given.map(({ name, id, hasExplicitId }) => [hasExplicitId ? id : name, state.overrides[name]]),
  );
  const isWhole = state.tab === 'wgsl' || state.tab === 'layout' || state.tab === 'reflection';
  const output = generate(state, { entryPoint: isWhole ? '' : entryPoint, overrides }, reflection);
  if (output.text.length > MOST_SHOWN_CHARACTERS) {
    output.text = `${output.text.slice(0, MOST_SHOWN_CHARACTERS)}\n… The download has the rest.\n`;
  }
  return {
    entryPoints,
    entryPoint,
    isWhole,
    overrides: reflection.overrides.slice(0, MOST_OVERRIDES),
    output,
    ...picturesOf(reflection),
    scene: sceneOf(state.source, reflection, entryPoint, overrides),
  };
}

export const jobs = {
  analyze(state: State) {
    const { ok, diagnostics } = umber.lint(state.source, LINTS);
    return { diagnostics, module: ok ? describeModule(state) : undefined };
  },
  hover: umber.hover,
  format: (source: string) => umber.format(source),
  fromSpirv: async (bytes: ArrayBuffer) => (await import('umber-wgsl/spirv')).fromSpirv(bytes).code,
};

export type Jobs = typeof jobs;
export type Analysis = ReturnType<Jobs['analyze']>;
export type ModuleView = NonNullable<Analysis['module']>;
