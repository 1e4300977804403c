// SPDX-License-Identifier: Apache-2.0
//
// All that the user has chosen, and its form in a link: JSON, deflated, in base64url after the `#`.
// A browser sends that part to no server.
import { TABS, type TabName } from './tabs.ts';

export interface Choices {
  tab: TabName;
  /** If the module has none of this name, its last stands in. */
  entryPoint: string;
  /** By name. Those that the module lacks are passed over. */
  overrides: Record<string, number>;
  paused: boolean;
}

export interface State extends Choices {
  source: string;
}

/** Of a link once it is inflated, and of a file that is opened. */
export const MOST_BYTES = 16 << 20;

export async function toFragment(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)])
    .stream()
    .pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Anybody may have written the link. It throws if that is not whole. */
export async function fromFragment(fragment: string): Promise<State> {
  const binary = atob(fragment.replaceAll('-', '+').replaceAll('_', '/'));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError('the link is too large');
      output.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]).stream();
  const json = await new Response(
    packed.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit),
  ).json();
  if (typeof json.source !== 'string') throw new TypeError('the link has no shader');
  const overrides = Object.entries(json.overrides ?? {}).filter(([, value]) =>
    Number.isFinite(value),
  );
  return {
    source: json.source,
    tab: Object.keys(TABS).includes(json.tab) ? json.tab : 'msl',
    entryPoint: typeof json.entryPoint === 'string' ? json.entryPoint : '',
    overrides: Object.fromEntries(overrides) as Record<string, number>,
    paused: json.paused === true,
  };
}
