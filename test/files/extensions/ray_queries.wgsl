//! case the directive
fn f() { var q: ray_query; }  //! error extension-not-enabled: 'enable wgpu_ray_query;'

//! case a query cannot be copied, kept or passed
enable wgpu_ray_query;
var<private> a: ray_query;  //! error invalid-store-type:
struct S { q: ray_query }  //! error invalid-component-type: not a plain type
fn pass_on(q: ptr<function, ray_query>) {}  //! error invalid-store-type: no type points to one
fn f() {
  var q: ray_query;
  var r = q;  //! error not-constructible: read from memory
}

//! case targets
enable wgpu_ray_query;
@group(0) @binding(0) var scene: acceleration_structure;
@group(0) @binding(1) var<storage, read_write> t: f32;
@compute @workgroup_size(1) fn main() {
  var q: ray_query;
  //! error unsupported: GLSL has no ray queries
  //! error unsupported: FXC has no ray queries
  rayQueryInitialize(&q, scene, RayDesc(RAY_FLAG_SKIP_AABBS, 255, 0, 9, vec3f(), vec3(1)));
  while rayQueryProceed(&q) {}
  let hit = rayQueryGetCommittedIntersection(&q);
  if hit.kind != RAY_QUERY_INTERSECTION_NONE { t = hit.t; }
}
//! run spvasm
//! check: OpRayQueryInitializeKHR
//! check: OpRayQueryGetIntersectionTKHR
//! run hlsl
//! check: RaytracingAccelerationStructure scene_ : register(t0
//! check: .CommittedRayT()
//! run msl
//! check: .get_committed_distance()
//! check: instance_acceleration_structure scene_ [[buffer(0)]]
//! run wgsl
//! check: RayDesc(
//! run reflection --target hlsl
//! check: "RaytracingTier1_1"
//! run glsl
//! run hlsl-fxc
