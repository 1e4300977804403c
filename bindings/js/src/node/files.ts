// SPDX-License-Identifier: Apache-2.0
//
// `umber-wgsl/files`: finds the files of a WESL project on disk, as docs/projects.md says.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { parse } from 'smol-toml';
import { errorOf } from '../error.js';
import type { Project, SourceFile } from '../types.js';

export interface FileOptions extends Pick<Project, 'features' | 'constants'> {
  /** The folder of each package that all others may import from, by name. */
  packages?: Record<string, string>;
  /** Called with each file that the result depends on, whether or not it exists. */
  onRead?: (file: string) => void;
}

interface Manifest {
  root?: string;
  dependencies?: 'auto' | Record<string, { path?: string; package?: string }>;
}

interface Package {
  /** Of its modules. */
  folder: string;
  /** Of its `wesl.toml`. */
  home: string;
  dependencies: Manifest['dependencies'];
}

const MANIFEST = 'wesl.toml';
// No import can spell this name.
const OWN_PACKAGE = 'package#';

function findAbove(start: string, path: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, path))) return dirname(join(folder, path));
    if (dirname(folder) === folder) return undefined;
  }
}

function isWithin(path: string, folder: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

function isSameFolder(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) ? realpathSync(a) === realpathSync(b) : a === b;
}

/** Reads a source file, less any byte order mark. */
export function readSource(name: string): SourceFile {
  const bytes = readFileSync(name);
  const isMarked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return { name, text: bytes.subarray(isMarked ? 3 : 0) };
}

/** The packages of one link. A name means the same in all of them. */
class Packages {
  readonly #given = new Map<string, Package>();
  readonly #found = new Map<string, Package>();

  constructor(private readonly options: FileOptions) {
    for (const [name, folder] of Object.entries(options.packages ?? {})) {
      if (!existsSync(folder)) {
        throw errorOf('invalid-option', `the package '${name}' has no folder '${folder}'`);
      }
      this.#given.set(name, this.#describe(resolve(folder)));
    }
  }

  /** The path of the root, in the deepest package that holds it. */
  open(file: string): string {
    const holders = [...this.#given].filter(([, { folder }]) => isWithin(file, folder));
    let [name, own] = holders.sort(([, a], [, b]) => b.folder.length - a.folder.length)[0] ?? [];
    if (own === undefined) {
      name = OWN_PACKAGE;
      own = this.#describe(findAbove(dirname(file), MANIFEST) ?? dirname(file));
      if (!isWithin(file, own.folder)) own.folder = dirname(file);
    }
    this.#found.set(name, own);
    return [name, ...relative(own.folder, file).split(sep)].join('/');
  }

  read(path: string): SourceFile | undefined {
    const [name, ...steps] = path.split('/');
    const folder = this.#find(name)?.folder;
    if (folder === undefined) return undefined;
    const file = join(folder, ...steps);
    this.options.onRead?.(file);
    return existsSync(file) && statSync(file).isFile() ? readSource(file) : undefined;
  }

  #describe(home: string): Package {
    const file = join(home, MANIFEST);
    if (!existsSync(file)) return { folder: home, home, dependencies: {} };
    this.options.onRead?.(file);
    try {
      const manifest: Manifest = parse(new TextDecoder().decode(readFileSync(file)));
      const { root = 'shaders', dependencies } = manifest;
      return { folder: resolve(home, root), home, dependencies };
    } catch (error) {
      throw errorOf('invalid-option', `${file}: ${(error as Error).message}`);
    }
  }

  #find(name: string): Package | undefined {
    if (this.#found.has(name)) return this.#found.get(name);
    const home = [...this.#found.values()].map((user) => this.#homeOf(name, user)).find(Boolean);
    const found = this.#given.get(name) ?? (home ? this.#describe(home) : undefined);
    if (found === undefined) return undefined;
    this.#found.set(name, found);
    // The linker does not say who asks, so all packages in use must agree on each name.
    for (const [other, known] of this.#found) {
      this.#expectAgreement(name, known);
      this.#expectAgreement(other, found);
    }
    return found;
  }

  #expectAgreement(name: string, user: Package): void {
    const [chosen, meant] = [this.#found.get(name)!.home, this.#homeOf(name, user)];
    if (this.#given.has(name) || meant === undefined || isSameFolder(chosen, meant)) return;
    throw errorOf(
      'invalid-option',
      `the package '${name}' is both '${chosen}' and '${meant}'; name one yourself`,
    );
  }

  #homeOf(name: string, { home, dependencies = {} }: Package): string | undefined {
    if (dependencies !== 'auto' && !Object.hasOwn(dependencies, name)) return undefined;
    const listed = dependencies === 'auto' ? {} : dependencies[name];
    if (listed.path !== undefined) return resolve(home, listed.path);
    const found = findAbove(home, join('node_modules', listed.package ?? name, MANIFEST));
    // pnpm keeps a package's own dependencies beside its real folder.
    return found && realpathSync(found);
  }
}

/** The project whose root is `file`. Its files are read when a link needs them. */
export function openProject(file: string, options: FileOptions = {}): Project {
  const packages = new Packages(options);
  const { features, constants } = options;
  statSync(file); // A root that is missing is the caller's fault, and no shader's.
  return {
    root: packages.open(resolve(file)),
    files: (path) => packages.read(path),
    features,
    constants,
  };
}
