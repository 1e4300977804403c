// SPDX-License-Identifier: Apache-2.0
//
// The bits of an f16. `DataView` knows them only from Node 24 and the browsers of 2025 on.

const INFINITY_BITS = 0x7c00;

/** Rounds to the nearest, and a tie to even. */
export function toHalfBits(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const magnitude = Math.abs(value);
  let exponent = -14;
  while (exponent < 16 && magnitude >= 2 ** (exponent + 1)) ++exponent;
  const steps = magnitude / 2 ** (exponent - 10);
  const rounded = steps % 2 === 0.5 ? Math.floor(steps) : Math.round(steps);
  // The leading 1 of a normal number, and a carry out of the fraction, both add to the exponent.
  return sign | Math.min((exponent + 14) * 1024 + rounded, INFINITY_BITS);
}

export function fromHalfBits(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (fraction + 1024) * 2 ** (exponent - 25));
}
