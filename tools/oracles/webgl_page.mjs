// SPDX-License-Identifier: Apache-2.0
//
// Runs in the browser: compiles and links two shaders with WebGL 2, and draws with them, doing what
// docs/targets/glsl.md asks of a host. Numbers that name things are GL's, and bytes are in hex.
/* global OffscreenCanvas, WebGL2RenderingContext */

/**
 * @typedef {{internal: number, channels: number, type: number}} Format
 * @typedef {{name: string, binding: number, hex: string}} Block
 * @typedef {{name: string, unit: number, target: number, format: Format,
 *            levels: {size: number[], hex: string}[], sampler: number[][]}} Texture
 * @typedef {{location: number, count: number, type: number, stride: number, offset: number,
 *            divisor: number, hex: string}} Attribute
 * @typedef {{blocks: Block[], uniforms: Block[], textures: Texture[], attributes: Attribute[],
 *            indices: number[], mode: number, instances: number, width: number, height: number,
 *            samples: number, colors: Format[], depth: boolean, depthRange: number[],
 *            frontFace: number, dualSource: boolean}} Draw
 * @typedef {{vertex: string, fragment: string, draw?: Draw}} Job
 * @typedef {{error?: string, lacks?: string, colors?: string[], depth?: string}} Result
 *     Each image has four channels, whatever its format.
 */

const GL = WebGL2RenderingContext;
const FLOATS = { internal: GL.RGBA32F, channels: GL.RGBA, type: GL.FLOAT };
const SCENE_EXTENSIONS = ['EXT_color_buffer_float', 'EXT_float_blend', 'OES_texture_float_linear'];
// By their names in GLSL.
const SHADER_EXTENSIONS = new Map([
  ['GL_EXT_blend_func_extended', 'WEBGL_blend_func_extended'],
  ['GL_OES_shader_multisample_interpolation', 'OES_shader_multisample_interpolation'],
]);
const SRC1_COLOR = 0x88f9;

function newContext() {
  const context = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!context) throw new Error('Chromium gives no WebGL 2');
  for (const name of SCENE_EXTENSIONS) context.getExtension(name);
  context.hint(GL.FRAGMENT_SHADER_DERIVATIVE_HINT, GL.NICEST);
  return context;
}

let gl = newContext();

/** @param {number} type @param {ArrayBuffer} buffer */
function typed(type, buffer) {
  if (type === GL.FLOAT) return new Float32Array(buffer);
  if (type === GL.INT) return new Int32Array(buffer);
  return type === GL.UNSIGNED_INT ? new Uint32Array(buffer) : new Uint8Array(buffer);
}

/** @param {string} hex */
function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (byte) => parseInt(byte, 16)).buffer;
}

/** @param {ArrayBuffer} buffer */
function toHex(buffer) {
  return Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** @param {string} vertex @param {string} fragment */
function link(vertex, fragment) {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((text, i) => {
    const shader = gl.createShader(i === 0 ? GL.VERTEX_SHADER : GL.FRAGMENT_SHADER);
    if (!shader) throw new Error('the context is lost');
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, GL.LINK_STATUS)) {
    const logs = shaders.filter((shader) => !gl.getShaderParameter(shader, GL.COMPILE_STATUS))
                     .map((shader) => gl.getShaderInfoLog(shader));
    throw new Error(logs.join('') || gl.getProgramInfoLog(program) || 'the context is lost');
  }
  for (const shader of shaders) gl.deleteShader(shader);
  return program;
}

/** @param {number} target @param {BufferSource} data */
function newBuffer(target, data) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, GL.STATIC_DRAW);
  return buffer;
}

/** @param {Texture} texture */
function bindTexture({ unit, target, format, levels, sampler }) {
  const layered = target === GL.TEXTURE_2D_ARRAY || target === GL.TEXTURE_3D;
  gl.activeTexture(GL.TEXTURE0 + unit);
  gl.bindTexture(target, gl.createTexture());
  gl.texParameteri(target, GL.TEXTURE_MAX_LEVEL, levels.length - 1);
  for (const [name, value] of sampler) gl.texParameteri(target, name, value);
  const { internal, channels, type } = format;
  levels.forEach(({ size: [width, height, depth], hex }, level) => {
    const texels = typed(type, fromHex(hex));
    if (layered) {
      gl.texImage3D(target, level, internal, width, height, depth, 0, channels, type, texels);
      return;
    }
    const first = target === GL.TEXTURE_CUBE_MAP ? GL.TEXTURE_CUBE_MAP_POSITIVE_X : target;
    for (let face = 0; face < depth; ++face) {
      gl.texImage2D(first + face, level, internal, width, height, 0, channels, type, texels,
                    face * texels.length / depth);
    }
  });
}

/** @param {WebGLProgram} program @param {Draw} draw */
function bindResources(program, draw) {
  for (const { name, binding, hex } of draw.blocks) {
    const index = gl.getUniformBlockIndex(program, name);
    if (index !== GL.INVALID_INDEX) gl.uniformBlockBinding(program, index, binding);
    gl.bindBufferBase(GL.UNIFORM_BUFFER, binding, newBuffer(GL.UNIFORM_BUFFER, fromHex(hex)));
  }
  for (const { name, hex } of draw.uniforms) {
    gl.uniform4uiv(gl.getUniformLocation(program, name), new Uint32Array(fromHex(hex)));
  }
  for (const texture of draw.textures) {
    bindTexture(texture);
    gl.uniform1i(gl.getUniformLocation(program, texture.name), texture.unit);
  }
  for (const { location, count, type, stride, offset, divisor, hex } of draw.attributes) {
    newBuffer(GL.ARRAY_BUFFER, fromHex(hex));
    if (type === GL.INT || type === GL.UNSIGNED_INT) {
      gl.vertexAttribIPointer(location, count, type, stride, offset);
    } else {
      gl.vertexAttribPointer(location, count, type, true, stride, offset);
    }
    gl.enableVertexAttribArray(location);
    gl.vertexAttribDivisor(location, divisor);
  }
}

/**
 * Leaves it bound. WebGL clears new attachments as scenes want: colors to 0 and depth to 1.
 * @param {Draw} draw @param {Format[]} colors @param {number} samples
 */
function newFramebuffer({ width, height }, colors, samples) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
  gl.drawBuffers(colors.map(({ internal }, i) => {
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(GL.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(GL.RENDERBUFFER, samples > 1 ? samples : 0, internal, width,
                                      height);
    gl.framebufferRenderbuffer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0 + i, GL.RENDERBUFFER,
                               renderbuffer);
    return GL.COLOR_ATTACHMENT0 + i;
  }));
  return framebuffer;
}

/**
 * Copies the attachment first, which averages its samples.
 * @param {Draw} draw @param {WebGLFramebuffer} drawn @param {Format} format @param {number} location
 */
function readColor(draw, drawn, format, location) {
  const { width, height } = draw;
  const copy = newFramebuffer(draw, [format], 1);
  gl.bindFramebuffer(GL.READ_FRAMEBUFFER, drawn);
  gl.readBuffer(GL.COLOR_ATTACHMENT0 + location);
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, GL.COLOR_BUFFER_BIT, GL.NEAREST);
  gl.bindFramebuffer(GL.READ_FRAMEBUFFER, copy);

  const pixels = new ArrayBuffer(width * height * (format.type === GL.UNSIGNED_BYTE ? 4 : 16));
  const integers = format.type === GL.INT || format.type === GL.UNSIGNED_INT;
  gl.readPixels(0, 0, width, height, integers ? GL.RGBA_INTEGER : GL.RGBA, format.type,
                typed(format.type, pixels));
  return toHex(pixels);
}

/** @param {Draw} draw */
function attachDepth({ width, height }) {
  const texture = gl.createTexture();
  gl.activeTexture(GL.TEXTURE0);
  gl.bindTexture(GL.TEXTURE_2D, texture);
  gl.texStorage2D(GL.TEXTURE_2D, 1, GL.DEPTH_COMPONENT32F, width, height);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, GL.NEAREST);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, GL.NEAREST);
  gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.DEPTH_ATTACHMENT, GL.TEXTURE_2D, texture, 0);
  gl.bindTexture(GL.TEXTURE_2D, null);
  return texture;
}

/**
 * WebGL cannot read depth, so this draws it as a color.
 * @param {Draw} draw @param {WebGLTexture} texture
 */
function readDepth(draw, texture) {
  gl.useProgram(link(`#version 300 es
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`,
      `#version 300 es
      uniform highp sampler2D depth;
      out highp vec4 color;
      void main() { color = texelFetch(depth, ivec2(gl_FragCoord.xy), 0); }`));
  const drawn = newFramebuffer(draw, [FLOATS], 1);
  gl.activeTexture(GL.TEXTURE0);
  gl.bindTexture(GL.TEXTURE_2D, texture);
  gl.bindVertexArray(null);
  gl.disable(GL.BLEND);
  gl.drawArrays(GL.TRIANGLES, 0, 3);
  return readColor(draw, drawn, FLOATS, 0);
}

/** @param {WebGLProgram} program @param {Draw} draw @returns {Result} */
function render(program, draw) {
  const drawn = newFramebuffer(draw, draw.colors, draw.samples);
  const depth = draw.depth && draw.samples === 1 ? attachDepth(draw) : null;
  gl.useProgram(program);
  gl.bindVertexArray(gl.createVertexArray());
  bindResources(program, draw);

  gl.viewport(0, 0, draw.width, draw.height);
  gl.depthRange(draw.depthRange[0], draw.depthRange[1]);
  gl.enable(GL.DEPTH_TEST);
  gl.depthFunc(GL.ALWAYS);
  gl.frontFace(draw.frontFace);
  gl[draw.dualSource ? 'enable' : 'disable'](GL.BLEND);
  gl.blendFunc(draw.dualSource ? SRC1_COLOR : GL.ONE, GL.ZERO);
  newBuffer(GL.ELEMENT_ARRAY_BUFFER, Uint32Array.from(draw.indices));
  gl.drawElementsInstanced(draw.mode, draw.indices.length, GL.UNSIGNED_INT, 0, draw.instances);

  const result = {
    colors: draw.colors.map((format, i) => readColor(draw, drawn, format, i)),
    depth: depth ? readDepth(draw, depth) : '',
  };
  const error = gl.getError();
  return error === GL.NO_ERROR ? result : { error: `GL error 0x${error.toString(16)}` };
}

/** @param {Job} job @returns {Result} */
export function answer({ vertex, fragment, draw }) {
  if (gl.isContextLost()) gl = newContext();
  for (const [inGlsl, name] of SHADER_EXTENSIONS) {
    if ((vertex + fragment).includes(inGlsl) && !gl.getExtension(name)) return { lacks: name };
  }
  try {
    const program = link(vertex, fragment);
    const result = draw ? render(program, draw) : {};
    gl.deleteProgram(program);
    return result;
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
