// SPDX-License-Identifier: Apache-2.0
//
// Runs the compiler in a worker, so that no shader can freeze the page.
import type { Jobs } from './jobs.ts';
import type { Reply } from './worker.ts';

interface Request {
  name: keyof Jobs;
  values: unknown[];
  resolve(result: unknown): void;
  reject(error: Error): void;
}

// A job that is out of date gets this long to end, since a new worker is not free either.
const PATIENCE_MS = 400;

/** What a request gives when a newer one of its kind has taken its place. */
export const SUPERSEDED = Symbol('superseded');

export class Compiler {
  #worker!: Worker;
  #isReady = false;
  #failure?: Error;
  #running?: Request;
  #patience?: ReturnType<typeof setTimeout>;
  readonly #waiting = new Map<keyof Jobs, Request>();

  constructor() {
    this.#start();
  }

  run<Name extends keyof Jobs>(
    name: Name,
    ...values: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>> | typeof SUPERSEDED> {
    return new Promise((resolve, reject) => {
      this.#waiting.get(name)?.resolve(SUPERSEDED);
      this.#waiting.set(name, { name, values, resolve, reject });
      if (this.#running?.name === name) {
        this.#running.resolve(SUPERSEDED);
        this.#patience ??= setTimeout(() => this.#restart(), PATIENCE_MS);
      }
      this.#next();
    });
  }

  #start(): void {
    this.#isReady = false;
    this.#worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data === 'ready') this.#isReady = true;
      else if ('error' in data) this.#running?.reject(new Error(data.error));
      else this.#running?.resolve(data.result);
      this.#finish();
    };
    this.#worker.onerror = () => {
      this.#failure = new Error('the compiler could not be loaded');
      this.#running?.reject(this.#failure);
      this.#finish();
    };
  }

  #restart(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#start();
    this.#finish();
  }

  #finish(): void {
    clearTimeout(this.#patience);
    this.#running = this.#patience = undefined;
    this.#next();
  }

  #next(): void {
    for (const request of this.#waiting.values()) {
      if (!this.#failure && (!this.#isReady || this.#running)) return;
      this.#waiting.delete(request.name);
      if (this.#failure) {
        request.reject(this.#failure);
      } else {
        this.#running = request;
        this.#worker.postMessage([request.name, request.values]);
      }
    }
  }
}
