// SPDX-License-Identifier: Apache-2.0
//
// Writes an imported shader as a JavaScript module, and its types as a declaration file.
import { type BufferType, buffersOf } from '../buffers.js';
import type { Reflection } from '../reflection.js';
import type { ImportedShader } from '../types.js';

const quote = JSON.stringify;

/** The types in the buffers, each once and after its parts. As a tree they could be exponential. */
class TypeList {
  readonly buffers: [string, BufferType][];
  readonly structs: [string, BufferType][] = [];
  readonly #names = new Map<BufferType, string>();

  constructor(reflection: Reflection) {
    this.buffers = Object.entries(buffersOf(reflection));
    for (const [, type] of this.buffers) this.#add(type);
  }

  nameOf = (type: BufferType): string => this.#names.get(type)!;

  declare(line: (name: string, type: BufferType) => string): string {
    return [...this.#names].map(([type, name]) => `${line(name, type)};\n`).join('');
  }

  #add(type: BufferType): void {
    if (this.#names.has(type)) return;
    if ('element' in type) this.#add(type.element);
    if (type.kind === 'struct') {
      for (const member of type.members) this.#add(member.type);
      this.structs.push([type.name, type]);
    }
    this.#names.set(type, `T${this.#names.size}`);
  }
}

function objectOf<Item>(entries: [string, Item][], spell: (item: Item) => string): string {
  return `{ ${entries.map(([name, item]) => `${quote(name)}: ${spell(item)}`).join(', ')} }`;
}

function literalOf(type: BufferType, nameOf: (type: BufferType) => string): string {
  if ('element' in type) {
    const { element, ...rest } = type;
    return `${quote(rest).slice(0, -1)},"element":${nameOf(element)}}`;
  }
  if (type.kind !== 'struct') return quote(type);
  const { members, ...rest } = type;
  const list = members.map(
    (member) =>
      `{"name":${quote(member.name)},"offset":${member.offset},"type":${nameOf(member.type)}}`,
  );
  return `${quote(rest).slice(0, -1)},"members":[${list}]}`;
}

function valueTypeOf(type: BufferType, nameOf: (type: BufferType) => string): string {
  switch (type.kind) {
    case 'struct':
      return objectOf(
        type.members.map((member) => [member.name, member.type]),
        nameOf,
      );
    case 'matrix':
      return 'ArrayLike<number>';
    case 'vector':
    case 'array':
      return 'element' in type.element || type.element.kind === 'struct'
        ? `readonly ${nameOf(type.element)}[]`
        : `ArrayLike<${nameOf(type.element)}>`;
    case 'i64':
    case 'u64':
      return 'bigint';
    case 'buffer':
      return 'ArrayBufferView';
    default:
      return 'number';
  }
}

export function writeModule(
  { code, label, layout }: Pick<ImportedShader, 'code' | 'label' | 'layout'>,
  reflection: Reflection,
): string {
  const types = new TypeList(reflection);
  const entryPoints = Object.fromEntries(
    reflection.entryPoints.map(({ name, stage, workgroupSize }) => [
      name,
      { stage, workgroupSize },
    ]),
  );
  return `${types.declare((name, type) => `const ${name} = ${literalOf(type, types.nameOf)}`)}
export const code = ${quote(code)};
export default {
  code,
  label: ${quote(label)},
  entryPoints: ${quote(entryPoints)},
  layout: ${quote(layout)},
  buffers: ${objectOf(types.buffers, types.nameOf)},
  structs: ${objectOf(types.structs, types.nameOf)},
};
`;
}

export const DECLARATIONS_HEADING = '// Written by umber-wgsl from the shader beside this file.\n';

export function writeDeclarations(reflection: Reflection, hasLayout: boolean): string {
  const types = new TypeList(reflection);
  const layoutOf = (type: BufferType) => `BufferType<${types.nameOf(type)}>`;
  const entryPoints = objectOf(
    reflection.entryPoints.map(({ name, stage }) => [name, stage]),
    (stage) =>
      `{ stage: ${quote(stage)}${stage === 'compute' ? ', workgroupSize: [number, number, number]' : ''} }`,
  );
  return `${DECLARATIONS_HEADING}import type { PipelineLayout } from 'umber-wgsl';
import type { BufferType } from 'umber-wgsl/buffers';

${types.declare((name, type) => `type ${name} = ${valueTypeOf(type, types.nameOf)}`)}
export declare const code: string;
declare const shader: {
  code: string;
  label: string;
  entryPoints: ${entryPoints};
  layout: ${hasLayout ? 'PipelineLayout' : 'null'};
  buffers: ${objectOf(types.buffers, layoutOf)};
  structs: ${objectOf(types.structs, layoutOf)};
};
export default shader;
`;
}
