// SPDX-License-Identifier: Apache-2.0
import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['**/lib/', '**/dist/', '**/*.wesl.d.ts'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    rules: {
      'no-undef': 'off', // TypeScript checks this, for JavaScript too.
      eqeqeq: 'error',
    },
  },
];
