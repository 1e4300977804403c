// SPDX-License-Identifier: Apache-2.0
import { realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';

/** If this fails, what the file held before is still whole. */
export function replaceFile(path: string, contents: string | Uint8Array): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) return writeFileSync(path, contents);
  const real = old ? realpathSync(path) : path;
  const draft = `${real}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, contents, { mode: old?.mode });
    renameSync(draft, real);
  } finally {
    rmSync(draft, { force: true });
  }
}
