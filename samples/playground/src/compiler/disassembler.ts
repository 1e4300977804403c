// SPDX-License-Identifier: Apache-2.0
//
// Shows Umber's own SPIR-V as text that spirv-as reads. SPIRV-Tools would double the download.

/** A name, and then the kinds of its operands. A kind that ends with `*` repeats. */
type Rows = Record<number, string[]>;

/** vite.config.js makes it from Khronos's grammar. */
declare const SPIRV_GRAMMAR: {
  instructions: Rows;
  extended: Rows;
  enumerations: Record<string, { isMask: boolean; rows: Rows }>;
};
const { instructions, extended, enumerations } = SPIRV_GRAMMAR;

const HEADER_WORDS = 5;
const NAME_COLUMN = 18;

/** The shortest decimal that gives this f32 back. */
function spellSingle(value: number): string {
  if (Object.is(value, -0)) return '-0.0';
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) ++digits;
  return String(Number(value.toPrecision(digits)));
}

function spellHalf(bits: number): string {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const magnitude = exponent === 0 ? fraction * 2 ** -24 : (fraction + 1024) * 2 ** (exponent - 25);
  return (bits & 0x8000 ? '-' : '') + magnitude;
}

class Disassembler {
  readonly #names = new Map<number, string>();
  readonly #taken = new Set<string>();
  readonly #types = new Map<number, number>();
  #words: Uint32Array = new Uint32Array();
  #at = 0;
  #type = 0;
  #result = 0;
  #operands: string[] = [];

  /** Each instruction is read twice, since names are used before they are given. */
  lines(module: Uint32Array): string[] {
    const all: Uint32Array[] = [];
    for (let at = HEADER_WORDS; at < module.length; at += module[at] >>> 16) {
      all.push(module.subarray(at, at + (module[at] >>> 16)));
    }
    for (const words of all) this.#learnName(this.#read(words));
    return all.map((words) => {
      const opcode = this.#read(words);
      const result = this.#result === 0 ? '' : `${this.#id(this.#result)} = `;
      const line = result.padStart(NAME_COLUMN) + [opcode, ...this.#operands].join(' ');
      return opcode === 'OpFunction' ? `\n${line}` : line;
    });
  }

  #id(id: number): string {
    return `%${this.#names.get(id) ?? id}`;
  }

  #learnName(opcode: string): void {
    const [first, second] = this.#operands.map((operand) => operand.replace('%', ''));
    const bits = first === '32' ? '' : first;
    const name = {
      OpName: second?.slice(1, -1),
      OpExtInstImport: 'glsl',
      OpTypeVoid: 'void',
      OpTypeBool: 'bool',
      OpTypeInt: `${second === '1' ? 'int' : 'uint'}${bits}`,
      OpTypeFloat: `float${bits}`,
      OpTypeVector: `v${second}${first}`,
      OpTypeMatrix: `mat${second}${first}`,
      OpTypePointer: `ptr_${second}`,
      OpConstant: `${first}_${second?.replace('-', 'n')}`,
    }[opcode]?.replace(/\W/g, '_');
    const id = opcode === 'OpName' ? this.#words[1] : this.#result;
    if (!name || this.#names.has(id)) return;
    let unique = name;
    while (this.#taken.has(unique)) unique += `_${id}`;
    this.#taken.add(unique);
    this.#names.set(id, unique);
  }

  #read(words: Uint32Array): string {
    const [opcode, ...kinds] = instructions[words[0] & 0xffff] ?? [`!${words[0]}`, 'Raw*'];
    this.#words = words;
    this.#at = 1;
    this.#type = this.#result = 0;
    this.#operands = [];
    this.#readAll(kinds);
    this.#types.set(this.#result, this.#type);
    return opcode;
  }

  #readAll(kinds: string[]): void {
    for (const kind of kinds) {
      do {
        if (this.#at >= this.#words.length) return;
        this.#readOperand(kind.replace('*', ''));
      } while (kind.endsWith('*'));
    }
  }

  #readOperand(kind: string): void {
    if (kind === 'PairLiteralIntegerIdRef') {
      // A case of a switch has the type of its selector.
      this.#type = this.#types.get(this.#words[1]) ?? 0;
      return this.#readAll(['LiteralContextDependentNumber', 'IdRef']);
    }
    if (kind.startsWith('Pair')) return this.#readAll(kind.match(/LiteralInteger|IdRef/g)!);
    if (kind === 'LiteralString') return this.#readString();
    const word = this.#words[this.#at++];
    if (kind === 'IdResult') {
      this.#result = word;
    } else if (kind.startsWith('Id')) {
      if (kind === 'IdResultType') this.#type = word;
      this.#operands.push(this.#id(word));
    } else if (kind in enumerations) {
      const { isMask, rows } = enumerations[kind];
      const bits = Array.from({ length: 32 }, (_, i) => 2 ** i).filter((bit) => word & bit);
      const chosen = (isMask && word !== 0 ? bits : [word]).map(
        (value) => rows[value] ?? [`!${value}`],
      );
      this.#operands.push(chosen.map(([name]) => name).join('|'));
      this.#readAll(chosen.flatMap((row) => row.slice(1)));
    } else {
      this.#operands.push(this.#spellLiteral(kind, word));
    }
  }

  #spellLiteral(kind: string, word: number): string {
    if (kind === 'Raw') return `!${word}`;
    if (kind === 'LiteralExtInstInteger') return extended[word][0];
    if (kind !== 'LiteralContextDependentNumber') return String(word);
    const type = this.#names.get(this.#type) ?? '';
    if (type.includes('64')) return String((BigInt(this.#words[this.#at++]) << 32n) | BigInt(word));
    if (type.startsWith('float16')) return spellHalf(word);
    if (type.startsWith('float'))
      return spellSingle(new Float32Array(Uint32Array.of(word).buffer)[0]);
    return String(type.startsWith('int') ? word | 0 : word);
  }

  #readString(): void {
    const { buffer, byteOffset, byteLength } = this.#words.subarray(this.#at);
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    const size = bytes.indexOf(0);
    this.#at += (size >> 2) + 1;
    const text = new TextDecoder().decode(bytes.subarray(0, size));
    this.#operands.push(`"${text.replace(/["\\]/g, '\\$&')}"`);
  }
}

export function disassemble(module: Uint32Array): string {
  const version = `${(module[1] >> 16) & 255}.${(module[1] >> 8) & 255}`;
  return `; SPIR-V\n; Version: ${version}\n${new Disassembler().lines(module).join('\n')}\n`;
}
