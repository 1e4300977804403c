// SPDX-License-Identifier: Apache-2.0
//
// The cloner and the chain together: evaluation order, pointers and the guards. `out` starts as
// zeros, which keeps compilers from folding the tests away.

#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

// Bounds checks, word access, a pointer parameter and two calls that write, in a loop's condition.
GpuCase EffectsInALoopCondition() {
  return ComputeCase("EffectsInALoopCondition", R"(
    var<workgroup> memory: buffer<32>;
    var<private> trace: i32;
    var<private> turn: i32;
    fn f() -> i32 { trace = trace * 10 + 1; turn++; return turn + out[6]; }
    fn g(a: ptr<workgroup, array<i32, 3>>) -> i32 { trace = trace * 10 + 2; a[2] += 100; return 5; }
    fn step(a: ptr<workgroup, array<i32, 3>>) -> bool { a[f()] += g(a); return turn < 3; }
    @compute @workgroup_size(1) fn main() {
      let a = bufferView<array<i32, 3>>(&memory, 8);
      while step(a) && a[f() - turn] == 0 { out[5]++; turn--; }
      out[0] = a[0]; out[1] = a[1]; out[2] = a[2]; out[3] = trace;
      out[4] = *bufferView<i32>(&memory, 20);
    })",
                     // Index 3 is clamped to 2, and the old value is read before `g` adds to it.
                     {0, 5, 110, 12112112, 0, 2, 0});
}

GpuCase OperandsInOrder() {
  return ComputeCase("OperandsInOrder", R"(
    var<private> n: i32;
    fn next() -> i32 { n++; return n; }
    fn digits(a: i32, b: i32, c: i32) -> i32 { return a * 100 + b * 10 + c; }
    @compute @workgroup_size(1) fn main() {
      out[0] = digits(n, next(), n);
      out[1] = dot(vec3(n, next(), n), vec3(100, 10, 1));
      out[n] = next();
      if next() == 0 { out[3] = 1; } else if n + next() == 9 { out[3] = 2; }
      for (var i = next(); i + next() < 16; i += next() - n + 1) { out[4]++; }
      switch n + next() { case 19 { out[5] = n; } default {} }
    })",
                     {11, 122, 3, 2, 1, 10});
}

GpuCase PointersKeepTheirIndices() {
  return ComputeCase("PointersKeepTheirIndices", R"(
    struct Cell { pair: vec2i, list: array<i32, 2> }
    var<private> cells: array<Cell, 2>;
    fn add(p: ptr<private, i32>, more: i32) -> i32 { *p += more; return *p; }
    fn copy(to: ptr<storage, i32, read_write>, list: ptr<function, array<i32, 2>>) { *to = list[1]; }
    @compute @workgroup_size(1) fn main() {
      var i = out[0];
      let p = &cells[i].list[i + 1];
      i = 1;
      out[0] = add(p, 3) + add(&cells[i].list[i], 40);
      out[1] = cells[0].list[1];
      var local = cells;
      copy(&out[i + 1], &local[i].list);
      cells[i].pair.yx = vec2(7, 8);
      cells[i].pair.yx[i] += 1;
      out[3] = cells[1].pair.x * 10 + cells[1].pair.y;
    })",
                     {43, 3, 40, 97});
}

GpuCase IntegerEdges() {
  return ComputeCase("IntegerEdges", R"(
    @compute @workgroup_size(1) fn main() {
      let zero = out[0];
      let least = zero - 2147483647 - 1;
      out[0] = (zero + 7) / zero;
      out[1] = (zero + 7) % zero;
      out[2] = least / (zero - 1);
      out[3] = (zero - 7) % 3;
      out[4] = (zero + 1) << u32(zero + 33);
      out[5] = abs(least);
      out[6] = least - 1;
      out[7] = i32((u32(zero) + 9) / u32(zero));
      out[8] = extractBits(zero - 256, u32(zero) + 28, 8);
    })",
                     {7, 0, -2147483648.0, -1, 2, -2147483648.0, 2147483647, 9, -1});
}

GpuCase TablesOfMatrices() {
  return ComputeCase("TablesOfMatrices", R"(
    struct Turn { by: mat2x2f, then: f32 }
    const turns = array(Turn(mat2x2(1, 0, 0, 1), 5), Turn(mat2x2(0, 2, -3, 0), 7));
    @compute @workgroup_size(1) fn main() {
      let i = out[0] + 1;
      let turned = turns[i].by * vec2(10, 100) + turns[i].then;
      out[0] = i32(turned.x);
      out[1] = i32(turned.y);
    })",
                     {-293, 27});
}

}  // namespace

std::vector<GpuCase> LoweringCases() {
  return {EffectsInALoopCondition(), OperandsInOrder(), PointersKeepTheirIndices(), IntegerEdges(),
          TablesOfMatrices()};
}

}  // namespace umber::test
