//! case pointers that double the specializations at each call
var<workgroup> a: u32;
var<workgroup> b: u32;
alias P = ptr<workgroup, u32>;
fn f0() { f1(&a); f1(&b); }
fn f1(p0: P) { f2(p0, &a); f2(p0, &b); }
fn f2(p0: P, p1: P) { f3(p0, p1, &a); f3(p0, p1, &b); }
fn f3(p0: P, p1: P, p2: P) { f4(p0, p1, p2, &a); f4(p0, p1, p2, &b); }
fn f4(p0: P, p1: P, p2: P, p3: P) { f5(p0, p1, p2, p3, &a); f5(p0, p1, p2, p3, &b); }
fn f5(p0: P, p1: P, p2: P, p3: P, p4: P) { f6(p0, p1, p2, p3, p4, &a); f6(p0, p1, p2, p3, p4, &b); }
fn f6(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P) { f7(p0, p1, p2, p3, p4, p5, &a); f7(p0, p1, p2, p3, p4, p5, &b); }
fn f7(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P) { f8(p0, p1, p2, p3, p4, p5, p6, &a); f8(p0, p1, p2, p3, p4, p5, p6, &b); }
fn f8(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P, p7: P) { f9(p0, p1, p2, p3, p4, p5, p6, p7, &a); f9(p0, p1, p2, p3, p4, p5, p6, p7, &b); }
fn f9(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P, p7: P, p8: P) { f10(p0, p1, p2, p3, p4, p5, p6, p7, p8, &a); f10(p0, p1, p2, p3, p4, p5, p6, p7, p8, &b); }
fn f10(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P, p7: P, p8: P, p9: P) { f11(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, &a); f11(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, &b); }
fn f11(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P, p7: P, p8: P, p9: P, p10: P) { f12(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, &a); f12(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, &b); }
fn f12(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P, p7: P, p8: P, p9: P, p10: P, p11: P) { f13(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, &a); f13(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, &b); }
fn f13(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P, p7: P, p8: P, p9: P, p10: P, p11: P, p12: P) { f14(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, &a); f14(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, &b); } //! error specialization-limit: specializations
fn f14(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P, p7: P, p8: P, p9: P, p10: P, p11: P, p12: P, p13: P) { f15(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, &a); f15(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, &b); }
fn f15(p0: P, p1: P, p2: P, p3: P, p4: P, p5: P, p6: P, p7: P, p8: P, p9: P, p10: P, p11: P, p12: P, p13: P, p14: P) {}
@compute @workgroup_size(1) fn main() { f0(); }
//! run spvasm

//! case a function is copied once for each root and path, and takes the indices
struct Cell { low: u32, high: u32 }
var<workgroup> cells: array<Cell, 4>;
fn bump(p: ptr<workgroup, u32>) { *p += 1; }
@compute @workgroup_size(1) fn main() {
  bump(&cells[0u].low);
  bump(&cells[1u].low);
  bump(&cells[2u].high);
}
//! run lowered --target spirv
//! check: fn bump(p: u32) {
//! check: cells[p].low = cells[p].low + 1u;
//! check: fn bump#2(p: u32) {
//! check: cells[p].high = cells[p].high + 1u;
//! check: bump(0u);
//! check: bump(1u);
//! check: bump#2(2u);
//! check-count 2: fn bump

//! case the indices of pointers count as parameters
alias A4 = array<array<array<array<u32, 1>, 1>, 1>, 1>;
alias A8 = array<array<array<array<A4, 1>, 1>, 1>, 1>;
alias A12 = array<array<array<array<A8, 1>, 1>, 1>, 1>;
alias P = ptr<workgroup, u32>;
var<workgroup> deep: array<array<array<array<A12, 1>, 1>, 1>, 1>;
fn take(a: P, b: P, c: P, d: P, e: P, f: P, g: P, h: P,
        i: P, j: P, k: P, l: P, m: P, n: P, o: P, p: P) {}
@compute @workgroup_size(1) fn main() {
  let p = &deep[0][0][0][0][0][0][0][0][0][0][0][0][0][0][0][0];
  take(p, p, p, p, p, p, p, p, p, p, p, p, p, p, p, p); //! error specialization-limit: more than 255 values
}
//! run spvasm
