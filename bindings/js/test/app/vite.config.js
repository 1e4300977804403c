// SPDX-License-Identifier: Apache-2.0
import umber from 'umber-wgsl/vite';

export default { plugins: [umber({ features: { BRIGHT: true } })] };
