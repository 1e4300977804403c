// SPDX-License-Identifier: Apache-2.0
//
// Draws the pictures of compiler/pictures.ts.
import type { Picture } from './compiler/pictures.ts';
import { byId, element, plural } from './dom.ts';

const HUES = [60, 190, 320, 125, 255, 25];

function drawRow({ offset, cells }: Picture['rows'][number]): HTMLElement {
  const boxes = cells.map(({ kind, label, type, size, width, colour = 0, ...cell }) => {
    const what = kind === 'field' ? `${label}: ${type}` : kind === 'padding' ? 'padding' : label;
    const title = `${what}, ${plural(size, 'byte')} at ${cell.offset}`;
    const box = element('div', { className: kind, title, role: 'img', ariaLabel: title }, label);
    if (type) box.append(element('small', {}, type));
    box.style.gridColumn = `span ${width / 2}`;
    box.style.setProperty('--hue', String(HUES[colour % HUES.length]));
    return box;
  });
  return element(
    'div',
    { className: 'row' },
    element('span', { className: 'offset' }, String(offset)),
    ...boxes,
  );
}

function draw({ name, type, place, size, padding, isOpen, rows }: Picture): HTMLElement {
  const facts = [
    place,
    plural(size, 'byte') + (isOpen ? ' with one element' : ''),
    padding ? `${padding} of padding` : 'no padding',
  ];
  const drawn = rows.map(drawRow);
  const digits = Math.max(2, String(rows.at(-1)?.offset).length);
  for (const row of drawn)
    row.style.gridTemplateColumns = `${digits + 0.5}ch repeat(8, minmax(0, 1fr))`;
  return element(
    'div',
    {},
    element('h3', {}, name, element('span', {}, `: ${type}`)),
    element('p', {}, facts.join(' · ')),
    ...drawn,
  );
}

export function showBuffers(pictures: Picture[], leftOut: number): void {
  const parts = pictures.map(draw);
  if (leftOut > 0) parts.push(element('p', {}, `And ${plural(leftOut, 'other buffer')}.`));
  if (parts.length === 0)
    parts.push(element('p', {}, 'Each buffer of a valid shader is drawn here.'));
  byId('buffers').replaceChildren(...parts);
}
