// SPDX-License-Identifier: Apache-2.0
//
// The type of an imported shader, until the Vite plugin has written the exact one beside it.

declare module '*.wesl' {
  const shader: import('umber-wgsl').ImportedShader;
  export default shader;
}

declare module '*.wgsl' {
  const shader: import('umber-wgsl').ImportedShader;
  export default shader;
}
