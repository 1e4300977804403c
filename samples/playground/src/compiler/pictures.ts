// SPDX-License-Identifier: Apache-2.0
//
// Cuts the memory of each buffer into rows of fields and padding, for the page to draw.
import type { Reflection } from 'umber-wgsl';
import { type BufferType, buffersOf } from 'umber-wgsl/buffers';

export interface Cell {
  kind: 'field' | 'padding' | 'more';
  offset: number;
  size: number;
  label: string;
  type?: string;
  /** The fields of one member of the buffer share a colour. */
  colour?: number;
}

export interface Picture {
  name: string;
  type: string;
  place: string;
  size: number;
  padding: number;
  /** Whether it ends with an array of any length, which `size` counts as one element. */
  isOpen: boolean;
  /** `width` is the part of the cell that lies in this row. */
  rows: { offset: number; cells: (Cell & { width: number })[] }[];
}

const ROW_BYTES = 16;
const MOST_BUFFERS = 24;
const MOST_CELLS = 96;
const SHOWN_ELEMENTS = 2;
const MOST_LABEL = 80;

const shorten = (name: string) =>
  name
    .replace(/(vec\d|mat\dx\d)<([fiu])32>/g, '$1$2')
    .replace(/(vec\d|mat\dx\d)<f16>/g, '$1h')
    .slice(0, MOST_LABEL);

const usedBytesOf = new WeakMap<BufferType, number>();

/** Remembered, since a type that doubles at each level has exponentially many parts. */
function usedBytes(type: BufferType): number {
  let used = usedBytesOf.get(type);
  if (used !== undefined) return used;
  used = type.size;
  if (type.kind === 'struct')
    used = type.members.reduce((sum, each) => sum + usedBytes(each.type), 0);
  if ('element' in type) used = (type.count || 1) * usedBytes(type.element);
  usedBytesOf.set(type, used);
  return used;
}

function isOpen(type: BufferType): boolean {
  return type.kind === 'struct'
    ? isOpen(type.members.at(-1)!.type)
    : type.kind === 'array' && type.count === 0;
}

function cellsOf(whole: BufferType, name: string): Cell[] {
  const cells: Cell[] = [];
  let end = 0;
  const isFull = () => cells.length >= MOST_CELLS;
  const padTo = (offset: number) => {
    if (offset > end)
      cells.push({ kind: 'padding', offset: end, size: offset - end, label: `${offset - end} B` });
    end = offset;
  };
  const add = (cell: Cell) => {
    padTo(cell.offset);
    cells.push({ ...cell, label: cell.label.slice(-MOST_LABEL) });
    end += cell.size;
  };

  function visit(type: BufferType, offset: number, path: string, colour?: number): void {
    if (type.kind === 'struct') {
      for (const [i, member] of type.members.entries()) {
        if (isFull()) return;
        visit(
          member.type,
          offset + member.offset,
          path ? `${path}.${member.name}` : member.name,
          colour ?? i,
        );
      }
    } else if (type.kind === 'array' || type.kind === 'matrix') {
      const fitInRow = Math.floor(ROW_BYTES / type.stride);
      const most = type.kind === 'matrix' ? type.count : Math.max(SHOWN_ELEMENTS, fitInRow);
      const shown = Math.min(type.count || 1, most);
      for (let i = 0; i < shown && !isFull(); ++i) {
        visit(type.element, offset + i * type.stride, `${path}[${i}]`, colour);
      }
      if (shown < type.count && !isFull()) {
        const left = type.count - shown;
        add({
          kind: 'more',
          offset: offset + shown * type.stride,
          size: left * type.stride,
          label: `${left} more`,
        });
      }
    } else {
      add({
        kind: 'field',
        offset,
        size: type.size,
        label: path || name,
        type: shorten(type.name),
        colour: colour ?? 0,
      });
    }
  }

  visit(whole, 0, '');
  if (isFull() && end < whole.size)
    add({ kind: 'more', offset: end, size: whole.size - end, label: 'the rest' });
  padTo(whole.size);
  return cells;
}

function rowsOf(cells: Cell[]): Picture['rows'] {
  const rows: Picture['rows'] = [];
  for (const cell of cells) {
    const end = cell.offset + cell.size;
    for (let at = cell.offset; at < end;) {
      if (at % ROW_BYTES === 0) rows.push({ offset: at, cells: [] });
      const width = Math.min(end - at, ROW_BYTES - (at % ROW_BYTES));
      rows.at(-1)!.cells.push({ ...cell, width, label: at === cell.offset ? cell.label : '' });
      // One full row stands for all that the cell fills.
      at = width === ROW_BYTES ? end - (end % ROW_BYTES) : at + width;
    }
  }
  return rows;
}

export function picturesOf(reflection: Reflection): { pictures: Picture[]; leftOut: number } {
  const buffers = Object.entries(buffersOf(reflection));
  const pictures = buffers.slice(0, MOST_BUFFERS).map(([name, type]): Picture => {
    const { kind, group, binding } = reflection.variables.find((each) => each.name === name)!;
    return {
      name: shorten(name),
      type: shorten(type.name),
      place: kind === 'immediate' ? kind : `${kind.replace('-buffer', '')} ${group}:${binding}`,
      size: type.size,
      padding: type.size - usedBytes(type),
      isOpen: isOpen(type),
      rows: rowsOf(cellsOf(type, name)),
    };
  });
  return { pictures, leftOut: buffers.length - pictures.length };
}
