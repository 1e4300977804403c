// One module in several files.

//! case the files share one scope
//! file main.wgsl
@compute @workgroup_size(1) fn main() { store(width); }
//! file library.wgsl
const width = 7u;
@group(0) @binding(0) var<storage, read_write> result: u32;
fn store(value: u32) {
  result = value;
}
//! run spvasm --debug-info
//! check: OpString "main.wgsl"
//! check: OpString "library.wgsl"
//! run hlsl --debug-info
//! check: "library.wgsl"
//! check: "main.wgsl"

//! case a note is in another file than its error
const twice = 1; //! note: here
//! file second.wgsl
const twice = 2; //! error redeclaration: twice

//! case a fix names its file
const width = 1;
//! file second.wgsl
const area = widht; //! error unknown-name: widht //! fix: width
