//! case assignments
@group(0) @binding(0) var<uniform> u: vec4f;
@group(0) @binding(1) var<storage> s: u32;
var<workgroup> counter: atomic<u32>;
const limit = vec2(1, 2);  //! note: 'limit' is a 'const'
fn f(n: u32, p: ptr<function, u32>) {  //! note: copy it to a 'var'
  let a = 1;  //! note: declare it with 'var'
  var x = 1.0;
  a = 2;  //! error not-assignable: cannot assign to 'a'
  n++;  //! error not-assignable: cannot assign to 'n'
  limit.x = 2;  //! error not-assignable: cannot assign to 'limit.x'
  p = 2;  //! error not-assignable: did you mean '*p'?
  u.x = 1;  //! error not-assignable: a uniform buffer is read-only
  s += 1;  //! error not-assignable: unless it is declared 'read_write'
  counter = 1;  //! error not-assignable: 'atomicStore(&counter, ...)'
  x = n;  //! error type-mismatch: the value assigned to 'x'
  x++;  //! error type-mismatch: did you mean '+= 1'?
  x *= u;  //! error type-mismatch: cannot be stored in 'f32'
  *p /= 0;  //! error division-by-zero: zero
}

//! case swizzles as targets
fn f(i: u32) {
  var v = vec4f();
  v.zx = vec2(1, 2);
  v.rgb *= 2;
  v.wzy.yx = vec2(3, 4);
  v.zyx[i] += 1;
  v.xxy.yz = vec2f();
  v.xyx.xz = vec2f();  //! error not-assignable: names a component twice
  v.xx = vec2f();  //! error not-assignable: names a component twice
}

//! case returns
fn a(x: bool) -> u32 {
  if x { return 1; }
}  //! error missing-return: 'a' can reach its end
fn b() -> u32 { return; }  //! error missing-return: must return a value of type 'u32'
fn c() { return 1.5; }  //! error type-mismatch: 'c' has no return type
//! note: add '-> f32'
fn d(x: u32) -> u32 {
  loop {
    switch x {
      case 0 { break; }
      default { return 1; }
    }
  }
}
fn e() -> u32 {
  while true { return 1; }
}  //! error missing-return: 'e' can reach its end

//! case jumps
fn f() {
  loop {
    if true { break; }
    continuing {
      loop { if true { continue; } break; }
      switch 1 { default { break; } }
      if true { break; }  //! error misplaced-jump: end it with 'break if'
      if true { continue; }  //! error misplaced-jump: cannot restart
      loop { return; }  //! error misplaced-jump: 'return' cannot leave
    }
  }
  switch 1 { default { continue; } }  //! error misplaced-jump: must be inside a loop
  break;  //! error misplaced-jump: inside a loop or a 'switch'
}

//! case endless loops
fn f() -> u32 {
  for (;;) { continue; break; }  //! error endless-loop: never ends
}

//! case a continuing block may shadow a declaration that a continue skips
fn f(x: bool) {
  loop {
    if x { continue; }
    let late = 1;
    continuing {
      let late = 2;
      break if late == 2;
    }
  }
}
//! ok

//! case a continue skips a declaration
fn f(x: bool) {
  loop {
    let early = 1;
    if x { continue; }  //! error bypassed-declaration: 'late'
    let late = 2;
    continuing {
      let own = early;
      loop { if own == late { break; } }  //! note: 'late' is used here
      break if late == 2;
    }
  }
}

//! case each of two nested continuing blocks has its own skipped declarations
fn f(x: bool) {
  let outside = 0;
  loop {
    let early = 1;
    if x { continue; }  //! error bypassed-declaration: 'late'
    let late = 2;
    continuing {
      let between = 3;
      loop {
        let inner_early = 4;
        if x { continue; }  //! error bypassed-declaration: 'inner_late'
        let inner_late = 5;
        continuing {
          let own = outside + early + between + inner_early;
          _ = own + inner_late;  //! note: 'inner_late' is used here
          break if late == inner_late;  //! note: 'late' is used here
        }
      }
      break if x;
    }
  }
}

//! case switches
fn f(x: u32, y: u32) {
  switch 1 { case 2u, default {} }
  switch x {  //! error missing-default: needs a 'default'
    case 1 {}
    case 3 - 2 {}  //! error duplicate-case: a case for 1
    case 2i {}  //! error type-mismatch: must be of type 'u32', not 'i32'
    case y {}  //! error not-constant: a case value
  }
  switch 1.0 {  //! error type-mismatch: the selector
    default {}
    case 1, default {}  //! error duplicate-case: already has a 'default'
  }
}

//! case memory that cannot be assigned to
var<immediate> settings: u32;
@group(0) @binding(0) var filtering: sampler;
@group(0) @binding(1) var<storage, read_write> list: array<u32>;
fn f() {
  settings = 1;  //! error not-assignable: immediate data is read-only
  filtering = filtering;  //! error not-assignable: a texture or sampler variable is read-only
  list = 1;  //! error not-constructible: the target of an assignment
}

//! case assertions in a function
fn f() {
  const n = 2;
  const_assert n == 2;
  const_assert n == 3;  //! error assertion-failed
}
