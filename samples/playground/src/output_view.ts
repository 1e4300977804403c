// SPDX-License-Identifier: Apache-2.0
//
// The tabs, the choices that go with them, and the generated code.
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { ModuleView } from './compiler/jobs.ts';
import { byId, element } from './dom.ts';
import { generated, wgsl } from './editor/highlighting.ts';
import type { Choices } from './state.ts';
import { TABS, type TabName } from './tabs.ts';

const NAMES = Object.keys(TABS) as TabName[];

function placeholderOf(hasDefault: boolean, value?: number): string {
  if (value === undefined) return hasDefault ? 'default' : 'needed';
  // An f32 has no more digits than this.
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
}

export class OutputView {
  readonly #panel = byId('output');
  readonly #entry = byId<HTMLSelectElement>('entry');
  readonly #download = byId<HTMLButtonElement>('download');
  readonly #language = new Compartment();
  readonly #view = new EditorView({
    parent: this.#panel,
    extensions: [
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ 'aria-label': 'Generated code', inputmode: 'none' }),
      this.#language.of([]),
    ],
  });
  #shownTab?: TabName;
  #shownOverrides = '';

  constructor(
    private readonly state: Choices,
    private readonly change: (changes: Partial<Choices>) => void,
  ) {
    const tabs = byId('tabs');
    for (const tab of NAMES) {
      const button = element(
        'button',
        { id: `tab-${tab}`, role: 'tab', onclick: () => change({ tab }) },
        TABS[tab].label,
      );
      button.setAttribute('aria-controls', 'output');
      tabs.append(button);
    }
    tabs.onkeydown = (event) => {
      const at = NAMES.indexOf(state.tab);
      const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % NAMES.length, Home: 0, End: -1 }[
        event.key
      ];
      if (index === undefined) return;
      event.preventDefault();
      change({ tab: NAMES.at(index) });
      byId(`tab-${state.tab}`).focus();
    };
    this.#entry.onchange = () => change({ entryPoint: this.#entry.value });
  }

  showTabs(): void {
    for (const tab of NAMES) {
      const isChosen = tab === this.state.tab;
      Object.assign(byId(`tab-${tab}`), {
        ariaSelected: String(isChosen),
        tabIndex: isChosen ? 0 : -1,
      });
    }
    this.#panel.setAttribute('aria-labelledby', `tab-${this.state.tab}`);
  }

  clear(): void {
    this.#shownTab = undefined;
    this.#entry.replaceChildren();
    this.#showOverrides([]);
  }

  /** While the source has errors, the last code stays, dimmed. */
  show(module: ModuleView | undefined): void {
    const { tab } = this.state;
    const isNewTab = tab !== this.#shownTab;
    this.#shownTab = tab;
    this.#panel.classList.toggle('stale', module === undefined);
    this.#download.disabled = module?.output.file === undefined;
    if (module === undefined && !isNewTab) return;

    this.#setText(module?.output.text ?? '// The source has errors.');
    if (isNewTab) {
      const language = tab === 'wgsl' ? [wgsl, EditorView.lineWrapping] : generated;
      this.#view.dispatch({
        effects: [this.#language.reconfigure(language), EditorView.scrollIntoView(0)],
      });
    }
    if (module === undefined) return;
    this.#entry.replaceChildren(...module.entryPoints.map((name) => new Option(name)));
    this.#entry.value = module.entryPoint;
    this.#entry.parentElement!.hidden = module.isWhole;
    this.#showOverrides(module.overrides);
    this.#download.onclick = () => {
      const href = URL.createObjectURL(module.output.file!);
      element('a', { href, download: `shader.${TABS[tab].extension}` }).click();
      URL.revokeObjectURL(href);
    };
  }

  /** It changes only what differs, so that the reader's place stays where it is. */
  #setText(text: string): void {
    const old = this.#view.state.doc.toString();
    const most = Math.min(old.length, text.length);
    let from = 0;
    while (from < most && old[from] === text[from]) ++from;
    let kept = 0;
    while (kept < most - from && old.at(-1 - kept) === text.at(-1 - kept)) ++kept;
    this.#view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    });
  }

  #showOverrides(overrides: ModuleView['overrides']): void {
    const box = byId('overrides');
    const key = JSON.stringify(overrides);
    // A field that is being typed in must stay as it is.
    if (key === this.#shownOverrides && box.contains(document.activeElement)) return;
    this.#shownOverrides = key;
    box.replaceChildren(
      ...overrides.map(({ name, hasDefault, defaultValue }) => {
        const input = element('input', {
          type: 'number',
          step: 'any',
          placeholder: placeholderOf(hasDefault, defaultValue),
          value: Object.hasOwn(this.state.overrides, name)
            ? String(this.state.overrides[name])
            : '',
          oninput: () => {
            const values = Object.entries({ ...this.state.overrides, [name]: input.valueAsNumber });
            this.change({
              overrides: Object.fromEntries(values.filter(([, value]) => Number.isFinite(value))),
            });
          },
        });
        return element('label', {}, `${name} `, input);
      }),
    );
  }
}
