// SPDX-License-Identifier: Apache-2.0
//
// Joins the parts of the page. Each change goes into `state`, from which all the rest is made.
import { showBuffers } from './buffers_view.ts';
import { Compiler, SUPERSEDED } from './compiler/client.ts';
import type { Analysis } from './compiler/jobs.ts';
import { byId, plural } from './dom.ts';
import { Editor } from './editor/editor.ts';
import { OutputView } from './output_view.ts';
import { Preview } from './preview/preview.ts';
import { MOST_BYTES, type Choices, fromFragment, toFragment } from './state.ts';

const TYPING_DELAY_MS = 80;
// Browsers limit how often a page may change its address.
const LINK_DELAY_MS = 400;
const SPIRV_MAGIC = [0x07230203, 0x03022307];

/** The first line of each is a comment with its title. */
const EXAMPLES = Object.values(
  import.meta.glob<string>('../examples/*.wgsl', { query: '?raw', import: 'default', eager: true }),
);

// The editor has the source.
const state: Choices = {
  tab: 'msl',
  entryPoint: '',
  overrides: {},
  paused: matchMedia('(prefers-reduced-motion: reduce)').matches,
};

const main = document.querySelector('main')!;
const examples = byId<HTMLSelectElement>('examples');
const compiler = new Compiler();
const output = new OutputView(state, change);
const preview = new Preview(() => {
  change({ paused: true });
  notify('The preview is paused, because its frames are slow.');
});
const editor = new Editor(
  () => change({}),
  (source, offset) =>
    compiler
      .run('hover', source, offset)
      .then((found) => (found === SUPERSEDED ? undefined : found)),
);

let version = 0;
let analysisTimer: ReturnType<typeof setTimeout>;
let linkTimer: ReturnType<typeof setTimeout>;

function notify(message: string): void {
  byId('notice').textContent = message;
}

/** Runs something that the user asked for, and says why if it fails. */
function attempt(what: string, work: () => Promise<void>): void {
  work().catch((error: Error) => notify(`Cannot ${what}: ${error.message}.`));
}

function change(changes: Partial<Choices>): void {
  Object.assign(state, changes);
  ++version;
  notify('');
  output.showTabs();
  preview.setPaused(state.paused);
  byId('pause').textContent = state.paused ? 'Play' : 'Pause';
  main.ariaBusy = 'true';
  clearTimeout(analysisTimer);
  clearTimeout(linkTimer);
  analysisTimer = setTimeout(() => attempt('compile', analyze), TYPING_DELAY_MS);
  linkTimer = setTimeout(updateLink, LINK_DELAY_MS);
}

async function updateLink(): Promise<void> {
  const asked = version;
  const fragment = await toFragment({ ...state, source: editor.text });
  if (asked === version) history.replaceState(null, '', `#${fragment}`);
}

function showVerdict(className: string, text: string, milliseconds?: number): void {
  Object.assign(byId('verdict'), { className, textContent: text });
  byId('timing').textContent =
    milliseconds === undefined ? '' : `compiled in ${milliseconds.toFixed(1)} ms`;
}

function showAnalysis({ diagnostics, module }: Analysis): void {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  editor.showDiagnostics(diagnostics);
  output.show(module);
  if (module === undefined) return showVerdict('error', plural(errors, 'error'));
  showVerdict(
    warnings ? 'warning' : 'valid',
    warnings ? `Valid, with ${plural(warnings, 'warning')}` : 'Valid',
    module.output.milliseconds,
  );
  showBuffers(module.pictures, module.leftOut);
  preview.show(module.scene);
}

async function analyze(): Promise<void> {
  const asked = version;
  const isSlow = setTimeout(() => asked === version && showVerdict('', 'Compiling…'), 300);
  try {
    const analysis = await compiler.run('analyze', { ...state, source: editor.text });
    if (analysis !== SUPERSEDED && asked === version) showAnalysis(analysis);
  } catch (error) {
    showVerdict('error', 'Not compiled');
    throw error;
  } finally {
    clearTimeout(isSlow);
    if (asked === version) main.ariaBusy = 'false';
  }
}

/** What the last shader left on the page goes, since this one may never replace it. */
function open(source: string, rest: Partial<Choices> = {}): void {
  editor.open(source);
  examples.value = String(EXAMPLES.indexOf(source));
  if (examples.selectedIndex < 0) examples.value = '';
  output.clear();
  showBuffers([], 0);
  preview.show('The preview needs a valid shader.');
  change({ entryPoint: '', overrides: {}, ...rest });
}

async function openFile(file: File): Promise<void> {
  if (file.size > MOST_BYTES) throw new Error('it is larger than 16 MiB');
  const bytes = await file.arrayBuffer();
  const magic = bytes.byteLength >= 4 ? new DataView(bytes).getUint32(0, true) : 0;
  if (SPIRV_MAGIC.includes(magic) || file.name.endsWith('.spv')) {
    const source = await compiler.run('fromSpirv', bytes);
    if (source !== SUPERSEDED) open(source);
    return;
  }
  try {
    open(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw new Error('it is neither SPIR-V nor text in UTF-8');
  }
}

async function openLink(): Promise<void> {
  const { source, ...rest } = await fromFragment(location.hash.slice(1)).catch(() => {
    if (editor.text === '') open(EXAMPLES[0]);
    clearTimeout(linkTimer);
    throw new Error('it is damaged or cut short');
  });
  open(source, { ...rest, paused: rest.paused || state.paused });
}

function format(): void {
  attempt('format', async () => {
    const source = editor.text;
    const formatted = await compiler.run('format', source);
    if (formatted !== SUPERSEDED && editor.text === source) editor.reformat(formatted);
  });
}

examples.append(
  ...EXAMPLES.map((text, i) => new Option(/^\/\/ ([^.:]*)/.exec(text)![1], String(i))),
);
examples.onchange = () => open(EXAMPLES[Number(examples.value)]);
byId('editor').addEventListener('input', () => (examples.value = ''));

const picker = byId<HTMLInputElement>('file');
const openFirst = (files?: FileList | null) => {
  const file = files?.[0];
  if (file) attempt(`open ${file.name}`, () => openFile(file));
};
byId('open').onclick = () => picker.click();
picker.onchange = () => {
  openFirst(picker.files);
  picker.value = '';
};

// These come before the editor's own, which would paste the file's bytes.
for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  addEventListener(
    type,
    (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') openFirst(event.dataTransfer.files);
    },
    { capture: true },
  );
}

byId('format').onclick = format;
addEventListener('keydown', (event) => {
  if (event.code !== 'KeyF' || !event.shiftKey || !event.altKey) return;
  event.preventDefault();
  format();
});
byId('pause').onclick = () => change({ paused: !state.paused });
byId('share').onclick = () =>
  attempt('copy the link, but it is in the address bar', async () => {
    await updateLink();
    await navigator.clipboard.writeText(location.href);
    notify('The link is copied.');
  });

onhashchange = () => attempt('open the link', openLink);
if (location.hash.length > 1) attempt('open the link', openLink);
else open(EXAMPLES[0]);
