// SPDX-License-Identifier: Apache-2.0
//
// `umber-wgsl/vite`: makes `import shader from './a.wesl'` give an `ImportedShader`.
import { existsSync, readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import type { Plugin } from 'vite';
import { UmberError } from '../error.js';
import type { LayoutOptions, ParseOptions } from '../options.js';
import type { PipelineLayout, Shader } from '../types.js';
import { type FileOptions, openProject } from './files.js';
import { DECLARATIONS_HEADING, writeDeclarations, writeModule } from './module.js';
import { replaceFile } from './output.js';

export interface PluginOptions
  extends Omit<FileOptions, 'onRead'>, ParseOptions, Pick<LayoutOptions, 'limits'> {
  /** By default, only a build does, so that the GPU's messages have your names. */
  minify?: boolean;
  /** Writes `a.wesl.d.ts` beside `a.wesl`. By default, if the project has a `tsconfig.json`. */
  types?: boolean;
}

const SHADER = /\.w[eg]sl$/;

/** Vite spells every path with slashes. */
const withSlashes = (path: string) => path.split(sep).join('/');

/** The overlay shows a frame only if its source lines are numbered as Vite's own are. */
function asFrame(report: string): string {
  return report.replace(
    /^(.*?:(\d+):\d+: .*\n(?: .*\n)*?)(.*)\n( *\^+)$/gm,
    (_, heading: string, line: string, code: string, carets: string) =>
      `${heading}${line} | ${code}\n${' '.repeat(line.length)} | ${carets}`,
  );
}

/** An error as Vite shows it: a heading, a place, and the rest of the report as the frame. */
function errorForVite({ diagnostics, report }: UmberError, id: string) {
  const { code, message, file, start } = diagnostics.find(({ severity }) => severity === 'error')!;
  const loc = start.line === 0 ? undefined : { file, line: start.line, column: start.column };
  return {
    message: `${message} [${code}]`,
    id: file || id,
    loc,
    frame: asFrame(report),
    stack: '',
  };
}

/** It leaves alone a file that is up to date, and one that somebody else wrote. */
function updateDeclarations(path: string, text: string): void {
  const old = existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  if (old === undefined || (old !== text && old.startsWith(DECLARATIONS_HEADING.trimEnd()))) {
    replaceFile(path, text);
  }
}

export default function umber(options: PluginOptions = {}): Plugin {
  const { features, constants, allowedExtensions, dialect, limits } = options;
  let { minify, types } = options;
  let root = '';
  // For each shader, the files that it read or looked for. Vite forgets those of one that fails.
  const inputs = new Map<string, Set<string>>();
  const failed = new Set<string>();

  async function translate(id: string, read: Set<string>): Promise<[code: string, report: string]> {
    // A configuration that is loaded with `require` cannot import a module that awaits.
    const { compile, layout, reflect } = await import('../index.js');
    const packages = Object.fromEntries(
      Object.entries(options.packages ?? {}).map(([name, folder]) => [name, resolve(root, folder)]),
    );
    const onRead = (file: string) => read.add(withSlashes(file));
    const shader: Shader = openProject(id, { features, constants, packages, onRead });
    const { code, report } = compile(shader, {
      target: 'wgsl',
      minify,
      allowedExtensions,
      dialect,
    });
    const reflection = reflect(shader, { allowedExtensions, dialect });
    let shared: PipelineLayout | null = null;
    try {
      shared = layout(shader, { allowedExtensions, dialect, limits });
    } catch (error) {
      if (!(error instanceof UmberError)) throw error;
      // The module is valid, but each entry point must then keep to the limits by itself.
      if (!error.diagnostics.some((each) => each.code === 'binding-conflict')) throw error;
      for (const { name } of reflection.entryPoints) {
        layout(shader, { allowedExtensions, dialect, limits, entryPoint: name });
      }
    }
    if (types && !id.includes('/node_modules/')) {
      updateDeclarations(`${id}.d.ts`, writeDeclarations(reflection, shared !== null));
    }
    const label = withSlashes(relative(root, id));
    return [writeModule({ code, label, layout: shared }, reflection), report];
  }

  return {
    name: 'umber-wgsl',

    // A bundled copy would look for its WebAssembly in the wrong folder.
    config: () => ({ optimizeDeps: { exclude: ['umber-wgsl'] } }),

    configResolved(config) {
      root = config.root;
      minify ??= config.command === 'build';
      types ??= existsSync(join(root, 'tsconfig.json'));
    },

    async load(id) {
      // An id with a query, such as `?raw`, is Vite's own affair.
      if (!SHADER.test(id) || id.startsWith('\0')) return null;
      const read = new Set<string>();
      inputs.set(id, read);
      try {
        const [code, report] = await translate(id, read);
        if (report !== '') this.warn(report);
        failed.delete(id);
        return { code, map: { mappings: '' }, moduleType: 'js' };
      } catch (error) {
        failed.add(id);
        if (error instanceof UmberError) this.error(errorForVite(error, id));
        throw error;
      } finally {
        for (const file of read) if (existsSync(file)) this.addWatchFile(file);
      }
    },

    hotUpdate({ file, modules }) {
      const stale = [...inputs].filter(([, read]) => read.has(file)).map(([id]) => id);
      if (stale.length === 0) return;
      const { moduleGraph, hot } = this.environment;
      const shaders = stale.flatMap((id) => moduleGraph.getModuleById(id) ?? []);
      if (!stale.some((id) => failed.has(id))) return [...new Set([...modules, ...shaders])];
      // A page whose shader failed may not have started, and then takes no update.
      for (const shader of shaders) moduleGraph.invalidateModule(shader);
      hot.send({ type: 'full-reload' });
      return [];
    },
  };
}
