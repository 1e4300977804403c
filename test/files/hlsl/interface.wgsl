//! case both stages list locations in order, then the position
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(3) @interpolate(linear, centroid) c: f32,
  @location(0) @interpolate(flat) a: u32,
  @location(1) @interpolate(perspective, sample) b: vec2f,
}
@vertex fn vs(@location(2) id: u32) -> Varyings { return Varyings(vec4f(), 1, id, vec2f()); }
@fragment fn fs(@builtin(front_facing) front: bool, v: Varyings) -> @location(0) vec4f {
  return select(v.position, vec4(v.b, v.c, f32(v.a)), front);
}
//! run hlsl {"entry_point":"vs"}
//! check: : TEXCOORD2;
//! check: nointerpolation uint
//! check: : TEXCOORD0;
//! check: sample float2
//! check: : TEXCOORD1;
//! check: noperspective centroid float
//! check: : TEXCOORD3;
//! check: precise float4
//! check: : SV_Position;
//! check: umber_Outputs vs(umber_Inputs umber_in)
//! run hlsl {"entry_point":"fs"}
//! check: : TEXCOORD0;
//! check: : TEXCOORD1;
//! check: : TEXCOORD3;
//! check: : SV_Position;
//! check: : SV_IsFrontFace;
//! check: : SV_Target0;

//! case clip distances fill two registers
enable clip_distances;
struct Out { @builtin(position) position: vec4f, @builtin(clip_distances) clip: array<f32, 6> }
@vertex fn main() -> Out { return Out(); }
//! run hlsl
//! check: float4 umber_clip0 : SV_ClipDistance0;
//! check: float2 umber_clip1 : SV_ClipDistance1;

//! case a depth mode
@fragment fn alone() -> @builtin(frag_depth, less) f32 { return 0; }
@fragment fn with_position(@builtin(position) p: vec4f) -> @builtin(frag_depth, less) f32 {
  return p.z;
}
//! run hlsl {"entry_point":"alone"}
//! check: SV_DepthLessEqual;
//! run hlsl {"entry_point":"with_position"}
//! check: SV_Depth;
