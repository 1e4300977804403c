// SPDX-License-Identifier: Apache-2.0
import { UmberError } from 'umber-wgsl';
import { type Jobs, jobs } from './jobs.ts';

export type Reply = { result: unknown } | { error: string } | 'ready';

onmessage = async ({ data: [name, values] }: MessageEvent<[keyof Jobs, unknown[]]>) => {
  let reply: Reply;
  try {
    reply = { result: await Reflect.apply(jobs[name], undefined, values) };
  } catch (error) {
    const fault =
      error instanceof UmberError && error.diagnostics.find(({ severity }) => severity === 'error');
    reply = { error: fault ? fault.message : String(error) };
  }
  postMessage(reply);
};

// Messages that came while the compiler was loading would have been lost.
postMessage('ready' satisfies Reply);
