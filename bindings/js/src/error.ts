// SPDX-License-Identifier: Apache-2.0
import type { Diagnostic, Findings } from './types.js';

/** A fault of a shader or of the options. Its message is the whole report. */
export class UmberError extends Error implements Findings {
  override name = 'UmberError';
  /** At least one is an error. */
  readonly diagnostics: Diagnostic[];
  readonly report: string;

  constructor({ diagnostics, report }: Findings) {
    super(report.trimEnd());
    this.diagnostics = diagnostics;
    this.report = report;
  }
}

/** An error that has no place in a file. */
export function errorOf(code: string, message: string): UmberError {
  const nowhere = { line: 0, column: 0, offset: 0 };
  return new UmberError({
    diagnostics: [
      { severity: 'error', code, message, file: '', start: nowhere, end: nowhere, notes: [] },
    ],
    report: `error: ${message} [${code}]\n`,
  });
}
