// SPDX-License-Identifier: Apache-2.0
import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';

const headers = process.env.SPIRV_HEADERS ?? '/usr/include/spirv/unified1';

/**
 * @typedef {{ kind: string, quantifier?: string }} Operand
 * @typedef {{ enumerant: string, value: number | string, parameters?: Operand[] }} Enumerant
 * @typedef {{ kind: string, category: string, enumerants?: Enumerant[] }} OperandKind
 * @typedef {{ opname: string, opcode: number, operands?: Operand[] }} Instruction
 */

/** @returns {{ instructions: Instruction[], operand_kinds: OperandKind[] }} */
const readGrammar = (/** @type {string} */ name) =>
  JSON.parse(readFileSync(`${headers}/${name}.grammar.json`, 'utf8'));

/** What the disassembler needs of Khronos's grammar. Of several names, the first is the best. */
function spirvGrammar() {
  const core = readGrammar('spirv.core');
  const kindsOf = (/** @type {Operand[]} */ list = []) =>
    list.map(({ kind, quantifier }) => (quantifier === '*' ? `${kind}*` : kind));
  const tableOf = (/** @type {Instruction[]} */ list) =>
    Object.fromEntries(
      list.reverse().map((row) => [row.opcode, [row.opname, ...kindsOf(row.operands)]]),
    );
  const enumerations = core.operand_kinds.flatMap(({ kind, category, enumerants }) => {
    const rows = enumerants
      ?.reverse()
      .map((row) => [Number(row.value), [row.enumerant, ...kindsOf(row.parameters)]]);
    return rows ? [[kind, { isMask: category === 'BitEnum', rows: Object.fromEntries(rows) }]] : [];
  });
  return {
    instructions: tableOf(core.instructions),
    extended: tableOf(readGrammar('extinst.glsl.std.450').instructions),
    enumerations: Object.fromEntries(enumerations),
  };
}

export default defineConfig({
  base: './',
  define: { SPIRV_GRAMMAR: JSON.stringify(spirvGrammar()) },
  worker: { format: 'es' },
  build: { license: { fileName: 'licenses.md' } },
  preview: { host: '127.0.0.1' },
});
