// SPDX-License-Identifier: Apache-2.0
//
// The preview's loop. It is in a worker because the browser's own compiler can take seconds.
import type { Scene } from '../compiler/scene.ts';
import { type Inputs, Renderer } from './renderer.ts';

/** Each message changes some of these. */
export interface Settings extends Omit<Inputs, 'time'> {
  canvas?: OffscreenCanvas;
  scene: Scene | null;
  paused: boolean;
}

export type Report = 'drawn' | 'slow' | 'lost' | { fault: string };

// After this many slow frames in a row it stops, so that the GPU has time for the rest of the page.
const SLOW_FRAME_MS = 500;
const MOST_SLOW_FRAMES = 3;

const settings: Settings = { scene: null, paused: false, resolution: [1, 1], mouse: [0, 0] };
let gl: WebGL2RenderingContext | null = null;
let renderer: Renderer;
let loaded: Scene | null = null;
let time = 0;
let isStale = false;
let isRunning = false;

const report = (message: Report) => postMessage(message);
const nextFrame = () => new Promise<number>((resolve) => requestAnimationFrame(resolve));

async function drawOnce(gl: WebGL2RenderingContext, scene: Scene): Promise<void> {
  const isNew = scene !== loaded;
  loaded = scene;
  if (isNew) renderer.load(scene);
  const [width, height] = settings.resolution;
  if (gl.canvas.width !== width || gl.canvas.height !== height)
    Object.assign(gl.canvas, { width, height });
  renderer.draw({ ...settings, time });
  // Frames must not pile up behind a slow one.
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
  gl.flush();
  do await nextFrame();
  while (!gl.isContextLost() && gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED);
  gl.deleteSync(fence);
  if (isNew && scene === settings.scene) report('drawn');
}

async function run(gl: WebGL2RenderingContext): Promise<void> {
  isRunning = true;
  let slowFrames = 0;
  while (settings.scene && !gl.isContextLost() && (isStale || !settings.paused)) {
    isStale = false;
    const start = performance.now();
    try {
      await drawOnce(gl, settings.scene);
    } catch (error) {
      settings.scene = null;
      report({ fault: `This browser refused the code: ${(error as Error).message}` });
    }
    const spent = performance.now() - start;
    if (!settings.paused) time += Math.min(spent, SLOW_FRAME_MS) / 1000;
    slowFrames = spent > SLOW_FRAME_MS ? slowFrames + 1 : 0;
    if (slowFrames === MOST_SLOW_FRAMES && !settings.paused) {
      settings.paused = true;
      report('slow');
    }
  }
  isRunning = false;
}

onmessage = ({ data }: MessageEvent<Partial<Settings>>) => {
  Object.assign(settings, data);
  isStale = true;
  if (data.canvas) {
    gl = data.canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    data.canvas.addEventListener('webglcontextlost', () => report('lost'));
    if (gl) renderer = new Renderer(gl);
  }
  if (gl === null && data.scene) report({ fault: 'This browser has no WebGL 2.' });
  if (gl !== null && !isRunning) void run(gl);
};
