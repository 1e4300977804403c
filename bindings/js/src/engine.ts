// SPDX-License-Identifier: Apache-2.0
//
// Runs calls of the C API in a WebAssembly module. Nothing in the module's memory outlives a call,
// so callers have nothing to free, and an instance can be dropped whenever it is in doubt.
import { errorOf } from './error.js';
import type { Text } from './types.js';

export type Pointer = number;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;
  [name: `umber_${string}`]: (...values: number[]) => number;
}

// A memory never shrinks, so an instance that has grown past this is left to the collector.
const MOST_KEPT_BYTES = 64 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function toBytes(text: Text): Uint8Array {
  if (typeof text === 'string') return encoder.encode(text);
  if (ArrayBuffer.isView(text)) return text;
  throw new TypeError(`the text of a file must be a string or a Uint8Array, not ${typeof text}`);
}

export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** The memory of one call, and all that must be released at its end. */
export class Call {
  /** Answers the module's `read_file` during a link. */
  readFile?: (path: Pointer, file: Pointer) => boolean;
  readonly #owned: [Pointer, (pointer: Pointer) => void][] = [];

  constructor(readonly c: Exports) {}

  own(pointer: Pointer, release: (pointer: Pointer) => void): Pointer {
    if (pointer === 0) throw errorOf('out-of-memory', 'out of memory');
    this.#owned.push([pointer, release]);
    return pointer;
  }

  release(): void {
    for (const [pointer, release] of this.#owned.reverse()) release(pointer);
  }

  /** It lasts until the module next allocates. */
  view(pointer: Pointer, size?: number): Uint8Array {
    return new Uint8Array(this.c.memory.buffer, pointer, size);
  }

  /** A copy, with a NUL after it. */
  putBytes(bytes: Uint8Array): Pointer {
    const fits = bytes.length < 2 ** 31;
    const pointer = this.own(fits ? this.c.malloc(bytes.length + 1) : 0, this.c.free);
    const copy = this.view(pointer, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return pointer;
  }

  putText(text: Text): [pointer: Pointer, size: number] {
    const bytes = toBytes(text);
    return [this.putBytes(bytes), bytes.length];
  }

  putName(name: string): Pointer {
    if (typeof name !== 'string' || name.includes('\0')) {
      throw new TypeError(`a name must be a string with no NUL, not ${JSON.stringify(name)}`);
    }
    return this.putBytes(encoder.encode(name));
  }

  /** A struct or an array. Each field that the API takes or gives here has 32 bits. */
  putWords(words: number[]): Pointer {
    return this.putBytes(new Uint8Array(Uint32Array.from(words).buffer));
  }

  words(pointer: Pointer, count: number): number[] {
    return Array.from(new Uint32Array(this.c.memory.buffer, pointer, count));
  }

  string(pointer: Pointer): string {
    const rest = this.view(pointer);
    return toText(rest.subarray(0, rest.indexOf(0)));
  }

  /** For a `char*` that a function returns. */
  takeString(pointer: Pointer): string {
    return this.string(this.own(pointer, this.c.umber_string_release));
  }

  /** For what a setter of options returns. */
  expectSet(fault: Pointer): void {
    if (fault !== 0) throw errorOf('invalid-option', this.string(fault));
  }
}

export class Engine {
  #instance?: Exports;
  #current?: Call;

  private constructor(private readonly module: WebAssembly.Module) {}

  static async load(url: URL): Promise<Engine> {
    // This way to Node's modules is one that bundlers leave alone.
    const fs = url.protocol === 'file:' ? globalThis.process?.getBuiltinModule('node:fs') : null;
    if (fs) return new Engine(await WebAssembly.compile(fs.readFileSync(url)));
    const response = await fetch(url);
    if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
    return new Engine(await WebAssembly.compile(await response.arrayBuffer()));
  }

  run<Result>(work: (call: Call) => Result): Result {
    const outer = this.#current;
    const call = new Call((this.#instance ??= this.#instantiate()));
    this.#current = call;
    let isSound = true;
    try {
      return work(call);
    } catch (error) {
      // Firefox calls a full stack an InternalError, and the others a RangeError.
      const stopped =
        error instanceof Error &&
        (error instanceof WebAssembly.RuntimeError ||
          /call stack|too much recursion/.test(error.message));
      if (!stopped) throw error;
      isSound = false;
      throw errorOf('internal-error', `the compiler stopped, perhaps for lack of memory: ${error}`);
    } finally {
      this.#current = outer;
      if (isSound) call.release();
      if (!isSound || call.c.memory.buffer.byteLength > MOST_KEPT_BYTES) this.#instance = undefined;
    }
  }

  #instantiate(): Exports {
    const stop = (): never => {
      throw new WebAssembly.RuntimeError('aborted');
    };
    const imports = {
      env: { emscripten_notify_memory_growth: () => {} },
      umber: {
        read_file: (_: Pointer, path: Pointer, file: Pointer) =>
          this.#current?.readFile?.(path, file),
      },
      wasi_snapshot_preview1: {
        // For the seed of all hashes.
        random_get(pointer: Pointer, size: number): number {
          crypto.getRandomValues(new Uint8Array(exports.memory.buffer, pointer, size));
          return 0;
        },
        // The C library prints only on its way to abort.
        fd_close: stop,
        fd_seek: stop,
        fd_write: stop,
        proc_exit: stop,
      },
    };
    const exports = new WebAssembly.Instance(this.module, imports).exports as unknown as Exports;
    exports._initialize();
    return exports;
  }
}
