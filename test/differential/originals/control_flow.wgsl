// Every statement, and every way out of one.
@group(0) @binding(0) var<storage, read_write> state: array<i32, 8>;
var<private> steps: u32;

fn advance() -> bool {
  steps++;
  return steps < 4;
}

fn search(key: i32) -> i32 {
  for (var i = 0; i <= key; i++) {
    switch state[i] {
      case 0, 1 { continue; }
      case 2 { if advance() { break; } return i; }
      case 3, default { state[i] = -i; }
    }
  }
  return -1;
}

@compute @workgroup_size(1) fn main() {
  var n = state[0];
  while n > 0 && advance() { n /= 2; }
  loop {
    let next = search(n);
    if next < 0 { break; } else if next == 1 || advance() { continue; } else { n += next; }
    continuing {
      n = n << 1;
      break if next > 5;
    }
  }
  const_assert 1 < 2;
  _ = search(2);
  state[1] = n;
}
