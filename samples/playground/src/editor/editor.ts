// SPDX-License-Identifier: Apache-2.0
//
// The editor of the source, and the list of its problems.
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentUnit } from '@codemirror/language';
import { nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import type { ChangeSpec } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import type { Diagnostic } from 'umber-wgsl';
import { byId, element } from '../dom.ts';
import { type Describe, descriptions } from './describe.ts';
import { wgsl } from './highlighting.ts';

export class Editor {
  readonly #view: EditorView;
  readonly #problems = byId('problems');

  constructor(onChange: () => void, describe: Describe) {
    this.#view = new EditorView({
      parent: byId('editor'),
      // Tab is left unbound, so that the keyboard can leave the editor.
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        history(),
        bracketMatching(),
        indentUnit.of('    '),
        wgsl,
        descriptions(describe),
        keymap.of([{ key: 'F8', run: nextDiagnostic }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': 'WGSL source' }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ],
    });
  }

  /** Its lines end with LF, whatever they did when it was given. */
  get text(): string {
    return this.#view.state.doc.toString();
  }

  open(text: string): void {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of('full'),
    });
  }

  /** For a text that differs only in blank space. The cursor keeps its place among the rest. */
  reformat(text: string): void {
    let before = this.text
      .slice(0, this.#view.state.selection.main.head)
      .replace(/[\s,]/g, '').length;
    let anchor = 0;
    for (; before > 0 && anchor < text.length; ++anchor) if (!/[\s,]/.test(text[anchor])) --before;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      selection: { anchor },
      scrollIntoView: true,
      annotations: isolateHistory.of('full'),
    });
  }

  /** The diagnostics must be of the text as it is now. */
  showDiagnostics(diagnostics: Diagnostic[]): void {
    const view = this.#view;
    const { doc } = view.state;
    // Until the next diagnostics come, an edit leaves these offsets wrong.
    const unlessEdited =
      (spec: { changes?: ChangeSpec; selection?: { anchor: number; head: number } }) => () => {
        if (view.state.doc === doc) view.dispatch({ ...spec, scrollIntoView: true });
        view.focus();
      };
    const marks = diagnostics.map(({ severity, code, message, notes, fix, start, end }) => ({
      severity,
      source: code,
      message: [message, ...notes.map((note) => `note: ${note.message}`)].join('\n'),
      from: start.offset,
      to: end.offset,
      actions: fix
        ? [
            {
              name: 'Fix',
              apply: unlessEdited({
                changes: { from: fix.start.offset, to: fix.end.offset, insert: fix.replacement },
              }),
            },
          ]
        : [],
    }));
    view.dispatch(setDiagnostics(view.state, marks));

    this.#problems.replaceChildren(
      ...marks.map(({ severity, message, from, to, actions }, i) => {
        const { line, column } = diagnostics[i].start;
        const heading = element('b', {}, line === 0 ? severity : `${line}:${column} ${severity}`);
        const onclick = unlessEdited({ selection: { anchor: from, head: to } });
        return element(
          'li',
          { className: severity },
          element('button', { className: 'place', onclick }, heading, message),
          ...actions.map(({ name, apply }) => element('button', { onclick: apply }, name)),
        );
      }),
    );
  }
}
