// SPDX-License-Identifier: Apache-2.0
//
// What the text targets cannot print as it is written: jumps, names, literals and stores. Values
// come from `zero`, which is read from memory so that no compiler can fold the test away.
#include <string>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

GpuCase Runs(std::string name, const std::string& declarations, const std::string& body,
             std::vector<double> out) {
  return ComputeCase(std::move(name),
                     declarations + "\n@compute @workgroup_size(1) fn main() {\n" +
                         "let zero = out[0];" + body + "\n}",
                     std::move(out));
}

GpuCase ContinueInSwitches() {
  return Runs("ContinueInSwitches", "", R"(
    for (var i = zero; i < 6; i++) {
      switch i {
        case 0 { continue; }
        case 1, 2, 3 {
          switch i {
            case 1 { continue; }
            case 2 { break; }
            default { out[i] += 1; }
          }
          out[i] += 10;
        }
        default {
          switch i { default { if i == 4 { continue; } } }
          switch i { case 5 { out[i] = 7; continue; } default { continue; } }
        }
      }
      out[i] += 100;
    })",
              {0, 0, 110, 111, 0, 7});
}

GpuCase ContinuingBlocks() {
  return Runs("ContinuingBlocks", "", R"(
    var i = zero;
    loop {
      let twice = i * 2;
      if i == 1 { continue; }
      if i == 5 { break; }
      switch i {
        case 2 { continue; }
        case 3 { break; }
        default { out[i] += 1; }
      }
      for (var j = 0; ; j++) { if j == 2 { break; } else { continue; } }
      out[i] += 10;
      continuing {
        let i_ = twice;
        let twice = 100;
        out[i] += i_ * twice;
        i++;
        break if i > 9;
      }
    }
    out[6] = i;
    loop { continue; continuing { i++; break if i == 8; } }
    out[7] = i;
    loop { let step = 2; if i > 20 { break; } continuing { i += step; } }
    out[8] = i;)",
              {11, 200, 400, 610, 811, 0, 5, 8, 22});
}

GpuCase UnreachableEnds() {
  return Runs("UnreachableEnds", R"(
    struct Pair { a: array<i32, 2> }
    fn by_loop(n: i32) -> Pair { var i = n; loop { if i > 3 { return Pair(array(i, n)); } i++; } }
    fn by_switch(n: i32) -> array<i32, 2> {
      switch n {
        case 0 { if n == 0 { return array(1, 2); } else { return array(3, 4); } }
        default { { return array(n, 6); } }
      }
    })",
              R"(
    out[0] = by_loop(zero).a[zero];
    out[1] = by_switch(zero)[1];
    out[2] = by_switch(zero + 5)[zero];)",
              {4, 2, 5});
}

GpuCase AwkwardNames() {
  return Runs("AwkwardNames", R"(
    struct float4 { float4: i32, float4_: i32, _float4: i32, a__b: i32, é: i32, è: i32 }
    struct float4_T { float4: float4, float4_T: i32 }
    var<private> gl_Position = 1;
    var<private> M_PI = 2;
    var<private> umber_in = 3;
    var<private> x = 4;
    fn lerp(int: i32, half: i32) -> i32 { return int - half; }
    fn kernel(x_: i32, x_1: i32, x_2: i32) -> i32 { let x = x + x_; return x * x_1 + x_2; })",
              R"(
    let EOF = float4_T(float4(1, 2, 3, 4, 5, zero + 6), 7);
    out[0] = EOF.float4.float4_ * 100 + EOF.float4._float4 * 10 + EOF.float4.è;
    out[1] = gl_Position + M_PI * umber_in + zero;
    { let x = x + 1; { let x = x * 2; out[2] = x; } out[3] = x; }
    for (var x = x; x < 6; x++) { out[4] += x; }
    let 変数 = lerp(9, x);
    let 定数 = kernel(1, 2, zero + 3);
    out[5] = 変数 * 100 + 定数;)",
              {236, 7, 10, 5, 9, 513});
}

GpuCase LiteralsAndPrecedence() {
  return Runs("LiteralsAndPrecedence", "", R"(
    let one = zero + 1;
    let yes = one == 1;
    out[0] = select(0, -2147483648, yes) >> 24;
    out[1] = bitcast<i32>(select(1, 0x1.5c87fap-84f, yes)) - 0x15ae43fd;
    out[2] = bitcast<i32>(select(1, 0x1.fffffep127f, yes)) - 0x7f7fffff;
    out[3] = 10 - (5 - one) - -(-one);
    out[4] = (6 & (one + 2)) << (u32(one) | 2);
    out[5] = i32((yes || zero == 1) && zero == 1);
    out[6] = (1 << (u32(one) * 31)) >> 30;
    out[7] = select(2, select(3, 4, yes), !!yes) * vec3(one + 1).y;
    out[8] = i32(- -f32(one) / (2 * f32(one)) * 8);)",
              {-128, 0, 0, 5, 16, 0, -2, 8, 4});
}

GpuCase RunTimeIndexedStores() {
  return Runs("RunTimeIndexedStores", R"(
    struct Inner { v: vec3i, a: array<i32, 3> }
    struct Outer { m: mat3x2f, inner: array<Inner, 2>, last: Inner }
    var<private> global: Outer;
    fn bump(p: ptr<function, i32>) { *p += 1; }
    fn fill(p: ptr<function, Inner>, i: i32) { p.a[i] = 9; p.v[i] = 8; })",
              R"(
    let one = zero + 1;
    var local: Outer;
    local.m[one] = vec2(1, 2);
    local.m[one + 1].y = 3;
    local.m[zero][one] = 4;
    local.inner[one].a[one + 1] = 5;
    local.inner[one].v[zero] = 6;
    bump(&local.last.a[one]);
    fill(&local.inner[zero], one);
    var whole: Inner;
    fill(&whole, one + 1);
    global = local;
    global.last.a[zero] = 7;
    for (var i = 0; i < 6; i++) { out[i] = i32(global.m[i / 2][i % 2]); }
    for (var i = 0; i < 3; i++) {
      out[6 + i] = global.inner[1].a[i] + global.inner[1].v[i];
      out[9 + i] = global.inner[0].a[i] + global.inner[0].v[i];
      out[12 + i] = global.last.a[i] + whole.a[i] + whole.v[i];
    })",
              {0, 4, 1, 2, 0, 3, 6, 0, 5, 0, 17, 0, 7, 1, 17});
}

GpuCase WorkgroupMatrices() {
  return Runs("WorkgroupMatrices", R"(
    struct Holder { count: atomic<i32>, m: array<mat3x2f, 2> }
    var<workgroup> bare: mat3x2f;
    var<workgroup> held: Holder;)",
              R"(
    bare[zero + 2][zero + 1] = 3;
    held.m[zero + 1][zero + 1] = vec2(4, 5);
    atomicAdd(&held.count, 6);
    workgroupBarrier();
    for (var i = zero; i < 6; i++) { out[i] = i32(bare[i / 2][i % 2] + held.m[1][i / 2][i % 2]); }
    out[6] = atomicLoad(&held.count);)",
              {0, 0, 4, 5, 0, 3, 6});
}

// A conditional operator would leave some invocations out of the sum.
GpuCase SelectEvaluatesBothSides() {
  return ComputeCase("SelectEvaluatesBothSides", R"(
    enable subgroups;
    fn total() -> i32 { return subgroupAdd(1); }
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      out[i] = select(subgroupAdd(2), total(), i == 0) + select(vec2(0), vec2(total()), i < 2).y;
    })",
                     {8, 12, 8, 8});
}

// A target that copies a pointer's value in and out must not copy it back here.
GpuCase UnusedPointer() {
  return Runs("UnusedPointer", R"(
    var<private> a = 1;
    fn write(unused: ptr<private, i32>, value: i32) { a = value; }
    fn forward(unused: ptr<private, i32>, value: i32) { write(unused, value); })",
              "write(&a, zero + 2); out[0] = a; forward(&a, 3); out[1] = a;", {2, 3});
}

}  // namespace

std::vector<GpuCase> LanguageCases() {
  return {ContinueInSwitches(), ContinuingBlocks(),         UnreachableEnds(),
          AwkwardNames(),       LiteralsAndPrecedence(),    RunTimeIndexedStores(),
          WorkgroupMatrices(),  SelectEvaluatesBothSides(), UnusedPointer()};
}

}  // namespace umber::test
