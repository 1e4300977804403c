// SPDX-License-Identifier: Apache-2.0
//
// The page's side of the preview.
import type { Scene } from '../compiler/scene.ts';
import { byId, element } from '../dom.ts';
import type { Report, Settings } from './worker.ts';

export class Preview {
  readonly #screen = byId('screen');
  readonly #note = byId('preview-note');
  #worker?: Worker;
  #shown = '';
  #paused = false;

  constructor(private readonly onSlow: () => void) {
    new ResizeObserver(() => this.#send({ resolution: this.#resolution() })).observe(this.#screen);
    this.#screen.onpointermove = ({ offsetX, offsetY }) =>
      this.#send({ mouse: [offsetX, offsetY] });
  }

  /** A string says why there is nothing to draw. */
  show(scene: Scene | string): void {
    if (typeof scene === 'string') {
      this.#note.textContent = scene;
      this.#shown = '';
      return this.#send({ scene: null });
    }
    if (scene.vertex + scene.fragment === this.#shown) return;
    this.#shown = scene.vertex + scene.fragment;
    this.#screen.ariaBusy = 'true';
    if (this.#worker === undefined) this.#start();
    this.#send({ scene });
  }

  setPaused(paused: boolean): void {
    this.#paused = paused;
    this.#send({ paused });
  }

  #resolution(): [number, number] {
    return [this.#screen.clientWidth || 1, this.#screen.clientHeight || 1];
  }

  #send(settings: Partial<Settings>): void {
    this.#worker?.postMessage(settings, settings.canvas ? [settings.canvas] : []);
  }

  #start(): void {
    const canvas = element('canvas', { role: 'img', ariaLabel: 'What the fragment shader draws' });
    this.#screen.querySelector('canvas')?.remove();
    this.#screen.append(canvas);
    this.#worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    this.#worker.onmessage = ({ data }: MessageEvent<Report>) => this.#hear(data);
    const resolution = this.#resolution();
    const mouse: [number, number] = [resolution[0] / 2, resolution[1] / 2];
    this.#send({
      canvas: canvas.transferControlToOffscreen(),
      resolution,
      mouse,
      paused: this.#paused,
    });
  }

  #hear(report: Report): void {
    if (report === 'slow') return this.onSlow();
    this.#screen.ariaBusy = 'false';
    if (report === 'lost') {
      // The next shader gets a new canvas. This one is not tried again.
      this.#worker?.terminate();
      this.#worker = undefined;
      this.#note.textContent = 'The GPU gave up on this shader.';
    } else if (this.#shown !== '') {
      this.#note.textContent = report === 'drawn' ? '' : report.fault;
    }
  }
}
