// SPDX-License-Identifier: Apache-2.0
//
// Rays along z, through a scene of two triangles and a box.
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

// At x = 0 there is glass at z = 2, and a wall at z = 5. At x = 10 there is a box.
GpuCase RayCase(std::string name, const std::string& body, std::vector<double> out) {
  GpuCase test = ComputeCase(std::move(name),
                             R"(
    enable wgpu_ray_query;
    @group(0) @binding(1) var scene: acceleration_structure;
    var<private> count: u32;
    fn put(x: f32) { out[count] = i32(round(x)); count++; }
    fn report(hit: RayIntersection) { put(f32(hit.kind)); put(hit.t); }
    fn ray(flags: u32, x: f32) -> RayDesc {
      return RayDesc(flags, 0xff, 0, 100, vec3(x + 0.25, 0.5, 0), vec3(0, 0, 1));
    }
    fn trace(desc: RayDesc) -> RayIntersection {
      var query: ray_query;
      rayQueryInitialize(&query, scene, desc);
      while rayQueryProceed(&query) {}
      return rayQueryGetCommittedIntersection(&query);
    }
    @compute @workgroup_size(1) fn main() { var q: ray_query;)" +
                                 body + "}",
                             std::move(out));
  const std::vector<float> triangle = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  test.scene.ray_targets = {
      {.triangles = triangle, .opaque = false, .translation = {0, 0, 2}, .mask = 1},
      {.triangles = triangle,
       .translation = {0, 0, 5},
       .custom_data = 77,
       .mask = 2,
       .record_offset = 3},
      {.boxes = {10, 0, 3, 11, 1, 9}}};
  return OnlyFor({Target::kSpirv, Target::kMsl, Target::kHlsl}, test);
}

}  // namespace

std::vector<GpuCase> RayQueryCases() {
  return {
      RayCase("Fields", R"(
        let hit = trace(ray(RAY_FLAG_NONE, 0));
        report(hit);
        put(f32(hit.instance_custom_data));
        put(f32(hit.instance_index));
        put(f32(hit.sbt_record_offset));
        put(f32(hit.geometry_index + hit.primitive_index));
        put(hit.barycentrics.x * 100);
        put(hit.barycentrics.y * 100);
        put(hit.object_to_world[3].z);
        put((hit.world_to_object * vec4(0, 0, 1, 1)).z);
        var back = ray(0, 0);
        back.origin.z = 9;
        back.dir.z = -1;
        put(f32(hit.front_face != trace(back).front_face));)",
              {1, 5, 77, 1, 3, 0, 25, 50, 5, -4, 1}),
      RayCase("FlagsAndMasks", R"(
        report(trace(ray(RAY_FLAG_FORCE_OPAQUE, 0)));
        report(trace(ray(RAY_FLAG_CULL_OPAQUE, 0)));
        report(trace(ray(0, 50)));
        var masked = ray(RAY_FLAG_FORCE_OPAQUE, 0);
        masked.cull_mask = 2;
        report(trace(masked));)",
              {1, 2, 0, 0, 0, 0, 1, 5}),
      RayCase("Candidates", R"(
        rayQueryInitialize(&q, scene, ray(0, 0));
        while rayQueryProceed(&q) {
          report(rayQueryGetCandidateIntersection(&q));
          rayQueryGenerateIntersection(&q, 1);  // It is no box.
          rayQueryConfirmIntersection(&q);
        }
        report(rayQueryGetCommittedIntersection(&q));
        rayQueryInitialize(&q, scene, ray(0, 10));
        while rayQueryProceed(&q) {
          report(rayQueryGetCandidateIntersection(&q));
          rayQueryConfirmIntersection(&q);  // It is no triangle.
          rayQueryGenerateIntersection(&q, 4);
          rayQueryGenerateIntersection(&q, 6);
          rayQueryGenerateIntersection(&q, -1);
          rayQueryTerminate(&q);
        }
        report(rayQueryGetCommittedIntersection(&q));)",
              {1, 2, 1, 2, 3, 0, 2, 4}),
      RayCase("OutOfOrder", R"(
        put(f32(rayQueryProceed(&q)));
        rayQueryConfirmIntersection(&q);
        rayQueryTerminate(&q);
        report(rayQueryGetCommittedIntersection(&q));
        rayQueryInitialize(&q, scene, ray(RAY_FLAG_FORCE_OPAQUE, 0));
        report(rayQueryGetCandidateIntersection(&q));
        report(rayQueryGetCommittedIntersection(&q));
        while rayQueryProceed(&q) {}
        put(f32(rayQueryProceed(&q)));
        report(rayQueryGetCandidateIntersection(&q));
        report(rayQueryGetCommittedIntersection(&q));)",
              {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2}),
      RayCase("InvalidRays", R"(
        report(trace(ray(RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_FORCE_NO_OPAQUE, 0)));
        var bad = ray(0, 0);
        bad.tmin = -1;
        report(trace(bad));
        bad.tmin = 0;
        bad.dir.x = bitcast<f32>(0x7fc00000 + count);
        report(trace(bad));
        report(trace(ray(0, 0)));)",
              {0, 0, 0, 0, 0, 0, 1, 5}),
  };
}

}  // namespace umber::test
