// SPDX-License-Identifier: Apache-2.0
//
// Tooltips that say what a name means: under the pointer or, after Ctrl+I, at the cursor.
import { StateEffect, StateField } from '@codemirror/state';
import { type EditorView, type Tooltip, hoverTooltip, keymap, showTooltip } from '@codemirror/view';
import type { Hover } from 'umber-wgsl';
import { element } from '../dom.ts';

export type Describe = (source: string, offset: number) => Promise<Hover | undefined>;

/** Of Markdown, the compiler's descriptions need only code between backticks. */
function render({ code, text }: Hover): HTMLElement {
  const parts = text
    .replace(/^```.*\n?/gm, '')
    .split('`')
    .map((part, i) => (i % 2 ? element('code', {}, part) : part));
  const box = element(
    'div',
    { className: 'description', role: 'status' },
    element('pre', {}, code),
  );
  if (text) box.append(element('p', {}, ...parts));
  return box;
}

const setTooltip = StateEffect.define<Tooltip | null>();

const tooltipAtCursor = StateField.define<Tooltip | null>({
  create: () => null,
  update(old, { effects, docChanged, selection }) {
    for (const effect of effects) if (effect.is(setTooltip)) return effect.value;
    return docChanged || selection ? null : old;
  },
  provide: (field) => showTooltip.from(field),
});

export function descriptions(describe: Describe) {
  async function tooltipAt(view: EditorView, offset: number): Promise<Tooltip | null> {
    const { doc } = view.state;
    const found = await describe(doc.toString(), offset);
    if (found === undefined || view.state.doc !== doc) return null;
    return {
      pos: found.start,
      end: found.end,
      above: true,
      create: () => ({ dom: render(found) }),
    };
  }
  const set = (view: EditorView, tooltip: Tooltip | null) =>
    view.dispatch({ effects: setTooltip.of(tooltip) });
  return [
    hoverTooltip(tooltipAt, { hideOnChange: true }),
    tooltipAtCursor,
    keymap.of([
      {
        key: 'Ctrl-i',
        run(view) {
          void tooltipAt(view, view.state.selection.main.head).then((tooltip) =>
            set(view, tooltip),
          );
          return true;
        },
      },
      {
        key: 'Escape',
        run(view) {
          set(view, null);
          return false;
        },
      },
    ]),
  ];
}
