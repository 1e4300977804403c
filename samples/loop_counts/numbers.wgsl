// SPDX-License-Identifier: Apache-2.0
//
// Eight invocations each study one of the numbers from 1 to 8.
@group(0) @binding(0) var<storage, read_write> counts: array<vec3u>;

fn collatz_steps(start: u32) -> u32 {
  var steps = 0u;
  var n = start;
  while n != 1 {
    n = select(3 * n + 1, n / 2, n % 2 == 0);
    steps++;
  }
  return steps;
}

fn gcd(first: u32, second: u32) -> u32 {
  var pair = vec2(first, second);
  loop {
    pair = vec2(pair.y, pair.x % pair.y);
    continuing {
      break if pair.y == 0;
    }
  }
  return pair.x;
}

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {
  let n = index + 1;
  var coprimes = 0u;
  for (var k = 1u; k <= n; k++) {
    coprimes += u32(gcd(n, k) == 1);
  }
  var digits = 0u;
  for (var rest = n; rest > 9; rest /= 10) {
    digits++;
  }
  counts[index] = vec3(collatz_steps(n), coprimes, digits + 1);
}
