// SPDX-License-Identifier: Apache-2.0
//
// Draws a scene with WebGL 2, doing what docs/targets/glsl.md asks of a host.
import { type BufferType, write } from 'umber-wgsl/buffers';
import type { Scene } from '../compiler/scene.ts';

/** A uniform, or a member of one, gets the value of its name. All others are zero. */
export interface Inputs {
  time: number;
  resolution: [number, number];
  mouse: [number, number];
}

const TEXTURE_LEVELS = 9;

function valueFor(name: string, type: BufferType, inputs: Inputs): unknown {
  if (type.kind === 'struct') {
    const leaves = type.members.filter((member) => member.type.kind !== 'struct');
    return Object.fromEntries(
      leaves.map((each) => [each.name, valueFor(each.name, each.type, inputs)]),
    );
  }
  if (name === 'time') return type.name === 'f32' ? inputs.time : undefined;
  return (name === 'resolution' || name === 'mouse') && type.name === 'vec2<f32>'
    ? inputs[name]
    : undefined;
}

function newCheckerboard(gl: WebGL2RenderingContext): WebGLTexture {
  const size = 2 ** (TEXTURE_LEVELS - 1);
  const texels = Uint32Array.from({ length: size * size }, (_, i) =>
    (i ^ (i / size)) & 32 ? 0xff2a56b5 : 0xffdcf4ff,
  );
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(
    gl.TEXTURE_2D,
    0,
    gl.RGBA8,
    size,
    size,
    0,
    gl.RGBA,
    gl.UNSIGNED_BYTE,
    new Uint8Array(texels.buffer),
  );
  gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}

export class Renderer {
  readonly #texture: WebGLTexture;
  #program: WebGLProgram | null = null;
  #buffers: WebGLBuffer[] = [];
  /** Each brings one slot up to date. */
  #updates: ((inputs: Inputs) => void)[] = [];

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#texture = newCheckerboard(gl);
  }

  /** It throws if the browser refuses the code. */
  load(scene: Scene): void {
    const { gl } = this;
    gl.deleteProgram(this.#program);
    for (const buffer of this.#buffers.splice(0)) gl.deleteBuffer(buffer);
    const program = (this.#program = gl.createProgram());
    let log = '';
    for (const [stage, code] of [
      [gl.VERTEX_SHADER, scene.vertex],
      [gl.FRAGMENT_SHADER, scene.fragment],
    ] as const) {
      const shader = gl.createShader(stage)!;
      gl.shaderSource(shader, code);
      gl.compileShader(shader);
      log += gl.getShaderInfoLog(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new Error(log || gl.getProgramInfoLog(program)!);
    gl.useProgram(program);
    this.#updates = scene.slots.flatMap((slot) => this.#bind(program, slot, scene) ?? []);
  }

  draw(inputs: Inputs): void {
    const { gl } = this;
    gl.viewport(0, 0, ...inputs.resolution);
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (const update of this.#updates) update(inputs);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  #bind(program: WebGLProgram, slot: Scene['slots'][number], scene: Scene) {
    const { gl } = this;
    const unit = slot.target.binding;
    if (slot.variable) {
      const [name, type] = slot.variable;
      const block = gl.getUniformBlockIndex(program, slot.name);
      if (block === gl.INVALID_INDEX) return undefined;
      const bytes = new ArrayBuffer(Math.ceil(type.size / 16) * 16);
      const buffer = gl.createBuffer();
      this.#buffers.push(buffer);
      gl.uniformBlockBinding(program, block, unit);
      return (inputs: Inputs) => {
        write(type, valueFor(name, type, inputs) as object, bytes);
        gl.bindBufferBase(gl.UNIFORM_BUFFER, unit, buffer);
        gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
      };
    }
    const location = gl.getUniformLocation(program, slot.name);
    if (slot.kind === 'immediates') {
      const words = new Uint32Array(Math.ceil(scene.immediateSize / 16) * 4);
      return ({ resolution }: Inputs) => {
        for (const { kind, offset } of scene.hiddenValues) {
          if (kind === 'framebuffer-height') words[offset / 4] = resolution[1];
          if (kind === 'texture-levels') words[offset / 4] = TEXTURE_LEVELS;
        }
        gl.uniform4uiv(location, words);
      };
    }
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.uniform1i(location, unit);
    return undefined;
  }
}
