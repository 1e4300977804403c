//! case each needs its directive
@vertex fn v(@builtin(draw_index) i: u32) -> @builtin(position) vec4f { return vec4f(); }  //! error extension-not-enabled: 'enable draw_index;'
@fragment fn a(@builtin(view_index) i: u32) {}  //! error extension-not-enabled: 'enable view_instancing;'
@fragment fn b(@builtin(barycentric) w: vec3f) {}  //! error extension-not-enabled: barycentric_coord
@fragment fn c(@color(0) under: vec4f) {}  //! error extension-not-enabled: framebuffer_fetch
@fragment @early_depth_test(force) fn d() {}  //! error extension-not-enabled: 'enable early_depth_test;'

//! case colors
enable chromium_experimental_framebuffer_fetch;
@fragment fn a(@color(0) x: mat2x2f) {}  //! error invalid-io-type: a color is
@fragment fn b(@color(8) x: f32) {}  //! error invalid-attribute-value: at most 7
@fragment fn c(@color(1) x: f32, @color(1) y: f32) {}  //! error duplicate-io: '@color(1)'
@fragment fn d(@color(1) @location(0) x: f32) {}  //! error invalid-io: cannot also have
@compute @workgroup_size(1) fn e(@color(0) x: f32) {}  //! error invalid-io: only for the inputs

//! case framebuffer fetch
enable chromium_experimental_framebuffer_fetch;
struct In { @color(2) under: vec2u }
//! error unsupported: HLSL has no framebuffer fetch
@fragment fn main(in: In) -> @location(2) vec2u { return in.under + 1; }
//! run spvasm
//! check: InputAttachmentIndex 2
//! run msl
//! check: [[color(2)]]
//! run reflection --target spirv
//! check: "color": 2
//! check: "color-input"
//! run wgsl
//! check: @color(2)
//! run hlsl

//! case builtins
enable chromium_experimental_barycentric_coord, view_instancing;
@fragment fn main(@builtin(barycentric_no_perspective) w: vec3f, @builtin(view_index) view: u32)
//! error unsupported: has no view index
//! error unsupported: 5.1 has no barycentrics
    -> @location(0) f32 { return w[view]; }
//! run spvasm
//! check: BaryCoordNoPerspKHR
//! check: ViewIndex
//! run hlsl
//! check: noperspective float3
//! check: SV_Barycentrics
//! check: SV_ViewID
//! run msl
//! check: [[barycentric_coord, center_no_perspective]];
//! check: amplification_id
//! run glsl
//! run hlsl-fxc

//! case both kinds of barycentrics
enable chromium_experimental_barycentric_coord;
@fragment fn main(@builtin(barycentric) a: vec3f, @builtin(barycentric_no_perspective) b: vec3f)
//! error unsupported: MSL has no way to read both
    -> @location(0) f32 { return a.x + b.x; }
//! run spirv
//! run msl

//! case the host passes the draw's index where the target has none
enable draw_index;
@vertex fn main(@builtin(draw_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(i)); }
//! run spvasm
//! check: BuiltIn DrawIndex
//! run reflection --target msl
//! check: "draw-index"

//! case early depth tests
enable early_depth_test;
@fragment @early_depth_test(force) fn forced() {}
@fragment @early_depth_test(less_equal) fn nearer() -> @builtin(frag_depth) f32 { return 0; }
//! run spvasm --entry-point forced
//! check: EarlyFragmentTests
//! run hlsl --entry-point forced
//! check: [earlydepthstencil]
//! run msl --entry-point forced
//! check: [[early_fragment_tests]]
//! run glsl --entry-point forced
//! check: early_fragment_tests
//! run spvasm --entry-point nearer
//! check: DepthLess
//! run wgsl
//! check: @early_depth_test(less_equal)

//! case only a fragment shader has a depth test
enable early_depth_test;
@compute @workgroup_size(1) @early_depth_test(force) fn main() {}  //! error misplaced-attribute: '@fragment'
