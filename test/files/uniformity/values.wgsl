//! case a full assignment forgets the old value, and a partial one does not
var<private> p: i32;
fn full() {
  var a = vec2(p);
  let whole = &a;
  *whole = vec2(0);
  var b = vec2(p);
  b.yx = vec2(0);
  if a.x + b.x == 0 { workgroupBarrier(); }
}
fn partial() {
  var a = array(p);
  let part = &a[0];
  *part = 0;
  if a[0] == 0 { workgroupBarrier(); }  //! error barrier-uniformity
}
fn index() {
  var a = array(0, 0);
  var i = p;
  let part = &a[i];
  i = 0;
  *part = 1;
  if a[0] == 0 { workgroupBarrier(); }  //! error barrier-uniformity
}

//! case joins
var<private> p: i32;
fn both_branches(c: bool) {
  var a = p;
  if c { a = 0; } else { a = 1; }
  var b = 0;
  if c { b = p; return; }
  if a == b { workgroupBarrier(); }
}
fn one_branch(c: bool) {
  var a = p;
  if c { a = 0; }
  if a == 0 { workgroupBarrier(); }  //! error barrier-uniformity
}
fn one_clause(c: i32) {
  var a = p;
  switch c { case 0 {} case 1 { a = 0; } default { a = 1; } }
  if a == 0 { workgroupBarrier(); }  //! error barrier-uniformity
}
fn at_a_break(c: bool) {
  var a = 0;
  loop {
    if c { a = p; if c { break; } a = 0; }
    if c { break; }
  }
  if a == 0 { workgroupBarrier(); }  //! error barrier-uniformity
}
fn at_a_continue(c: bool) {
  loop {
    var a = p;
    if c { continue; }
    a = 0;
    continuing {
      if a == 0 { workgroupBarrier(); }  //! error barrier-uniformity
      break if c;
    }
  }
}
fn two_iterations_later() {
  var a = 0;
  var b = 0;
  for (var i = 0; i < 4; i++) {
    if a == 0 { workgroupBarrier(); }  //! error barrier-uniformity
    a = b;
    let pointer = &b;
    *pointer = p;
  }
}

//! case through pointer parameters
var<private> p: i32;
fn copy(to: ptr<function, i32>, source: ptr<function, i32>) { *to = *source; }
fn taint(to: ptr<function, i32>) { *to = p; }
fn clear(to: ptr<function, i32>) -> bool { *to = 0; return true; }
fn test(value: ptr<function, i32>) {
  if *value == 0 { workgroupBarrier(); }  //! error barrier-uniformity
}
fn cleared() {
  var a = p;
  var b = 0;
  copy(&a, &b);
  test(&a);
}
fn copied() {
  var a = 0;
  var b = p;
  copy(&a, &b);
  test(&a);  //! note: this argument of 'test' must be uniform
}
fn in_a_loop() {
  var a = 0;
  while a == 0 {
    workgroupBarrier();  //! error barrier-uniformity
    taint(&a);  //! note: may write a non-uniform value to 'a'
  }
}
fn part_cleared() {
  var a = array(p, p);
  _ = clear(&a[0]);
  if a[1] == 0 { workgroupBarrier(); }  //! error barrier-uniformity
}
fn maybe_cleared(c: bool) {
  var a = p;
  _ = c && clear(&a);
  if a == 0 { workgroupBarrier(); }  //! error barrier-uniformity
}

//! case through results
var<private> p: i32;
fn first(a: i32, b: i32) -> i32 { return a; }
fn chosen(c: bool) -> i32 { if c { return 1; } return 2; }
fn read() -> i32 { return p; }
fn f() {
  if first(0, p) == 0 { workgroupBarrier(); }
  if first(p, 0) == 0 { workgroupBarrier(); }  //! error barrier-uniformity
  if chosen(p == 0) == 1 { workgroupBarrier(); }  //! error barrier-uniformity
  if read() == 0 { workgroupBarrier(); }  //! error barrier-uniformity
  //! note: the result of 'read'
}

//! case what an inner loop writes reaches its next pass
var<private> p: i32;
fn declared_in_the_outer_loop(n: i32) {
  while n > 0 {
    var a = 0;
    let q = &a;
    while n > 1 {
      if a == 0 { workgroupBarrier(); }  //! error barrier-uniformity
      switch n {
        case 2 { *q = p; }
        default {}
      }
    }
  }
}
fn beside_other_loops(n: i32) {
  while n > 0 {
    var a = 0;
    var b = 0;
    if n == 1 {
      continue;
      while n > 1 { b = 1; }
    }
    while n > 2 {
      if b == 0 { workgroupBarrier(); }
      a = p;
    }
    while n > 3 {
      if b == 0 { workgroupBarrier(); }  //! error barrier-uniformity
      b = a;
    }
  }
}
fn inside_a_loop_that_never_repeats(n: i32) {
  var a = 0;
  loop {
    while n > 0 {
      if a == 0 { workgroupBarrier(); }  //! error barrier-uniformity
      a = p;
    }
    break;
  }
}

//! case a read through a buffer view is as uniform as the buffer and the offset
@group(0) @binding(0) var<storage> fixed: buffer;
@group(0) @binding(1) var<storage, read_write> writable: buffer;
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
  if *bufferView<u32>(&fixed, 4) == bufferLength(&writable) { workgroupBarrier(); }
  if *bufferView<u32>(&fixed, i) == 0 { workgroupBarrier(); }  //! error barrier-uniformity: uniform control flow
  if *bufferView<u32>(&writable, 4) == 0 { workgroupBarrier(); }  //! error barrier-uniformity: uniform control flow
}

//! case a write through a buffer view changes no local
@group(0) @binding(0) var<storage, read_write> data: buffer;
fn f(n: i32) {
  for (var i = 0; i < n; i++) {
    *bufferView<i32>(&data, 0) = i;
    workgroupBarrier();
  }
}
//! ok
