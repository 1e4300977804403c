// SPDX-License-Identifier: Apache-2.0
//
// `umber-wgsl/buffers`: moves JavaScript values in and out of buffers by a reflected layout. It
// loads no WebAssembly.
import { fromHalfBits, toHalfBits } from './half.js';
import type { Reflection } from './reflection.js';

interface Sized {
  /** As WGSL spells it. */
  name: string;
  /** An array whose count is not fixed counts as one element. */
  size: number;
  alignment: number;
}

/** The values of `i64` and `u64` are bigints. */
export interface ScalarType extends Sized {
  kind: 'i32' | 'u32' | 'f32' | 'f16' | 'i64' | 'u64' | 'f64';
}

/** WGSL's `buffer`, whose value is bytes. */
export interface BytesType extends Sized {
  kind: 'buffer';
}

export interface ListType extends Sized {
  kind: 'vector' | 'matrix' | 'array';
  /** A matrix's is its column. */
  element: BufferType;
  /** 0 for an array that takes the rest of its buffer. */
  count: number;
  stride: number;
}

export interface StructType extends Sized {
  kind: 'struct';
  members: { name: string; offset: number; type: BufferType }[];
}

/** The memory layout of a type whose JavaScript values are `Value`. */
export type BufferType<Value = unknown> = (ScalarType | BytesType | ListType | StructType) & {
  /** Never present: it only carries the type. */
  readonly value?: Value;
};

/** The value of an imported buffer or structure, as in `ValueOf<typeof shader.structs.Light>`. */
export type ValueOf<Type> = Type extends { readonly value?: infer Value } ? Value : never;

/** A value of which any member, and the end of any array, may be left out. */
export type PartOf<Value> = Value extends number | bigint | ArrayLike<number | bigint>
  ? Value
  : Value extends readonly (infer Element)[]
    ? readonly (PartOf<Element> | undefined)[]
    : { [Name in keyof Value]?: PartOf<Value[Name]> };

type Bytes = ArrayBufferLike | ArrayBufferView;

/** The layouts of a module's types, by index. A type that no buffer can hold has none. */
function layOutTypes({ types }: Reflection): (BufferType | undefined)[] {
  const layouts: (BufferType | undefined)[] = [];
  for (const { kind, name, size, alignment, ...type } of types) {
    const sized = { name, size, alignment };
    const element = layouts[type.element ?? -1];
    const members = type.members?.map((each) => ({
      name: each.name,
      offset: each.offset,
      type: layouts[each.type]!,
    }));
    let layout: BufferType | undefined;
    if (/^([iuf]\d\d|buffer)$/.test(kind)) {
      layout = { kind, ...sized } as ScalarType | BytesType;
    } else if (kind === 'binding-array') {
      layout = element;
    } else if (kind === 'atomic') {
      layout = element && { ...element, name };
    } else if (kind === 'vector' || kind === 'matrix' || kind === 'array') {
      if (element && !type.countIsOverride) {
        layout = { kind, ...sized, element, count: type.count!, stride: type.stride! };
      }
    } else if (members?.every((each) => each.type)) {
      layout = { kind: 'struct', ...sized, members };
    }
    layouts.push(layout);
  }
  return layouts;
}

/** The types of a module's buffers and immediate data, by the names of their variables. */
export function buffersOf(reflection: Reflection): Record<string, BufferType> {
  const layouts = layOutTypes(reflection);
  return Object.fromEntries(
    reflection.variables
      .filter(
        ({ kind, type }) => (kind.endsWith('buffer') || kind === 'immediate') && layouts[type],
      )
      .map(({ name, type }) => [name, layouts[type]!]),
  );
}

/** The structures that a buffer could hold, by name. */
export function structsOf(reflection: Reflection): Record<string, BufferType> {
  const structs = layOutTypes(reflection).filter((type) => type?.kind === 'struct');
  return Object.fromEntries(structs.map((type) => [type!.name, type!]));
}

/** A value that does not fit its type. Each level that it passes adds to the path. */
class Misfit extends TypeError {
  path = '';
}

function within(step: string, error: unknown): unknown {
  if (error instanceof Misfit) error.path = step + error.path;
  return error;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function describe(value: unknown): string {
  if (isList(value)) return `a list of ${value.length}`;
  if (typeof value === 'string') return 'a string';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function misfit(type: BufferType, needed: string, value: unknown): Misfit {
  return new Misfit(`is of type ${type.name}, which needs ${needed}, not ${describe(value)}`);
}

function bytesOf(bytes: Bytes): Uint8Array {
  return ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
}

function viewOf(bytes: Bytes, offset: number): DataView {
  const { buffer, byteOffset, length } = bytesOf(bytes);
  if (!Number.isInteger(offset) || offset < 0 || offset > length) {
    throw new RangeError(`the offset ${offset} is not within the buffer's ${length} bytes`);
  }
  return new DataView(buffer, byteOffset + offset, length - offset);
}

class Writer {
  constructor(
    private readonly view: DataView,
    private readonly isPartial: boolean,
  ) {}

  write(type: BufferType, value: unknown, at: number): void {
    if (value === undefined && this.isPartial) return;
    switch (type.kind) {
      case 'struct':
        return this.writeStruct(type, value, at);
      case 'matrix':
        if (isList(value) && typeof value[0] === 'number') return this.writeFlat(type, value, at);
        return this.writeList(type, value, at);
      case 'vector':
      case 'array':
        return this.writeList(type, value, at);
      case 'buffer':
        if (!ArrayBuffer.isView(value)) throw misfit(type, 'a typed array', value);
        return bytesOf(this.view).set(bytesOf(value), at);
      default:
        return this.writeScalar(type, value, at);
    }
  }

  private writeScalar(type: ScalarType, value: unknown, at: number): void {
    if (type.kind === 'i64' || type.kind === 'u64') {
      const wrap = type.kind === 'i64' ? BigInt.asIntN : BigInt.asUintN;
      if (typeof value !== 'bigint' || value !== wrap(64, value)) {
        throw misfit(type, 'a bigint in its range', value);
      }
      return this.view.setBigUint64(at, value, true);
    }
    if (typeof value !== 'number') throw misfit(type, 'a number', value);
    if (type.kind === 'f64') return this.view.setFloat64(at, value, true);
    if (type.kind === 'f32') return this.view.setFloat32(at, value, true);
    if (type.kind === 'f16') return this.view.setUint16(at, toHalfBits(value), true);
    if (value !== (type.kind === 'i32' ? value | 0 : value >>> 0)) {
      throw misfit(type, 'a whole number in its range', value);
    }
    this.view.setUint32(at, value, true);
  }

  private writeList(type: ListType, value: unknown, at: number): void {
    if (!isList(value)) throw misfit(type, 'a list', value);
    const mayBeShort = this.isPartial && type.kind === 'array';
    if (
      type.count !== 0 &&
      (mayBeShort ? value.length > type.count : value.length !== type.count)
    ) {
      throw misfit(type, `a list of ${type.count}`, value);
    }
    let i = 0;
    try {
      for (; i < value.length; ++i) this.write(type.element, value[i], at + i * type.stride);
    } catch (error) {
      throw within(`[${i}]`, error);
    }
  }

  /** Column after column. Libraries for WebGPU pad a column of three to four, and others do not. */
  private writeFlat(type: ListType, value: ArrayLike<unknown>, at: number): void {
    const column = type.element as ListType;
    const step = value.length / type.count;
    if (step !== column.count && step !== type.stride / column.stride) {
      throw misfit(type, `a list of ${type.count * column.count}`, value);
    }
    for (let i = 0; i < type.count; ++i) {
      for (let row = 0; row < column.count; ++row) {
        this.write(
          column.element,
          value[i * step + row],
          at + i * type.stride + row * column.stride,
        );
      }
    }
  }

  private writeStruct(type: StructType, value: unknown, at: number): void {
    if (typeof value !== 'object' || value === null || isList(value)) {
      throw misfit(type, 'an object', value);
    }
    // Where members may be left out, nothing else would catch a misspelt one.
    for (const name of this.isPartial ? Object.keys(value) : []) {
      if (!type.members.some((member) => member.name === name)) {
        throw new Misfit(`is of type ${type.name}, which has no member '${name}'`);
      }
    }
    for (const member of type.members) {
      try {
        this.write(member.type, memberOf(value, member.name), at + member.offset);
      } catch (error) {
        throw within(`.${member.name}`, error);
      }
    }
  }
}

/** A member may be named as a method of all objects is, such as `valueOf`. */
function memberOf(value: unknown, name: string): unknown {
  const member = (value as Record<string, unknown> | undefined)?.[name];
  return typeof member === 'function' ? undefined : member;
}

function run(writer: Writer, type: BufferType, value: unknown): void {
  try {
    writer.write(type, value, 0);
  } catch (error) {
    throw error instanceof Misfit ? new TypeError(`value${error.path} ${error.message}`) : error;
  }
}

/** The bytes that a buffer needs for `value`. Only the length of its last array matters. */
export function sizeOf<Value>(type: BufferType<Value>, value?: PartOf<NoInfer<Value>>): number {
  let end = 0;
  if (type.kind === 'struct') {
    const last = type.members[type.members.length - 1];
    end = last.offset + sizeOf(last.type, memberOf(value, last.name) as PartOf<unknown>);
  } else if (type.kind === 'array' && type.count === 0 && isList(value)) {
    end = value.length * type.stride;
  } else if (type.kind === 'buffer' && ArrayBuffer.isView(value)) {
    end = value.byteLength;
  }
  return Math.max(type.size, end);
}

/** A new buffer that holds `value`, with zeros for padding. WebGPU can copy it whole. */
export function pack<Value>(type: BufferType<Value>, value: NoInfer<Value>): ArrayBuffer {
  const buffer = new ArrayBuffer(Math.ceil(sizeOf(type, value as PartOf<Value>) / 4) * 4);
  run(new Writer(new DataView(buffer), false), type, value);
  return buffer;
}

/** Writes as much of a value as is given, and leaves all other bytes of `target` as they are. */
export function write<Value>(
  type: BufferType<Value>,
  value: PartOf<NoInfer<Value>>,
  target: Bytes,
  offset = 0,
): void {
  const view = viewOf(target, offset);
  expectRoom(type, sizeOf(type, value), view);
  run(new Writer(view, true), type, value);
}

function expectRoom(type: BufferType, size: number, view: DataView): void {
  if (view.byteLength < size) {
    throw new RangeError(`${type.name} needs ${size} bytes, and the buffer has ${view.byteLength}`);
  }
}

function readAt(type: BufferType, view: DataView, at: number): unknown {
  switch (type.kind) {
    case 'i32':
      return view.getInt32(at, true);
    case 'u32':
      return view.getUint32(at, true);
    case 'f32':
      return view.getFloat32(at, true);
    case 'i64':
      return view.getBigInt64(at, true);
    case 'u64':
      return view.getBigUint64(at, true);
    case 'f64':
      return view.getFloat64(at, true);
    case 'f16':
      return fromHalfBits(view.getUint16(at, true));
    case 'buffer':
      return bytesOf(view).slice(at);
    case 'struct':
      return Object.fromEntries(
        type.members.map((each) => [each.name, readAt(each.type, view, at + each.offset)]),
      );
    default: {
      const length = type.count || Math.floor((view.byteLength - at) / type.stride);
      const items = Array.from({ length }, (_, i) =>
        readAt(type.element, view, at + i * type.stride),
      );
      return type.kind === 'matrix' ? items.flat() : items;
    }
  }
}

/** Reads a value. An array with no count takes the rest of `source`, and a matrix comes flat. */
export function unpack<Value>(type: BufferType<Value>, source: Bytes, offset = 0): Value {
  const view = viewOf(source, offset);
  expectRoom(type, type.size, view);
  return readAt(type, view, 0) as Value;
}
