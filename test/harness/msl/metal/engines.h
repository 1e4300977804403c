// SPDX-License-Identifier: Apache-2.0
//
// Metal's SIMD-group matrices and intersection queries, which are declared but never run.
#ifndef UMBER_TEST_HARNESS_MSL_METAL_ENGINES_H_
#define UMBER_TEST_HARNESS_MSL_METAL_ENGINES_H_

#include "aggregates.h"

namespace metal {

template <class T, int kColumns, int kRows>
struct simdgroup_matrix {
  simdgroup_matrix() = default;
  explicit simdgroup_matrix(T diagonal);
};
using simdgroup_half8x8 = simdgroup_matrix<half, 8, 8>;
using simdgroup_float8x8 = simdgroup_matrix<float, 8, 8>;

template <class T, int C, int R>
simdgroup_matrix<T, C, R> make_filled_simdgroup_matrix(T value);
template <class T, int C, int R>
void simdgroup_load(simdgroup_matrix<T, C, R>&, const T*, ulong stride, ulong2 origin,
                    bool transpose);
template <class T, int C, int R>
void simdgroup_store(simdgroup_matrix<T, C, R>, T*, ulong stride, ulong2 origin, bool transpose);
template <class T, int C, int R, int K>
void simdgroup_multiply(simdgroup_matrix<T, C, R>&, simdgroup_matrix<T, K, R>,
                        simdgroup_matrix<T, C, K>);
template <class T, int C, int R, int K>
void simdgroup_multiply_accumulate(simdgroup_matrix<T, C, R>&, simdgroup_matrix<T, K, R>,
                                   simdgroup_matrix<T, C, K>, simdgroup_matrix<T, C, R>);

namespace raytracing {

struct instancing;
struct triangle_data;

class instance_acceleration_structure {
  void* _handle;
};

struct ray {
  ray(float3 origin, float3 direction, float min_distance, float max_distance);
};

enum class forced_opacity { none, opaque, non_opaque };
enum class triangle_cull_mode { none, front, back };
enum class opacity_cull_mode { none, opaque, non_opaque };
enum class geometry_cull_mode { none, triangle, bounding_box };
enum class intersection_type { none, triangle, bounding_box };

struct intersection_params {
  void force_opacity(forced_opacity);
  void accept_any_intersection(bool);
  void set_triangle_cull_mode(triangle_cull_mode);
  void set_opacity_cull_mode(opacity_cull_mode);
  void set_geometry_cull_mode(geometry_cull_mode);
};

#define _INTERSECTION(which)                                     \
  intersection_type get_##which##_intersection_type();           \
  uint get_##which##_user_instance_id();                         \
  uint get_##which##_instance_id();                              \
  uint get_##which##_geometry_id();                              \
  uint get_##which##_primitive_id();                             \
  float2 get_##which##_triangle_barycentric_coord();             \
  bool is_##which##_triangle_front_facing();                     \
  matrix<float, 4, 3> get_##which##_object_to_world_transform(); \
  matrix<float, 4, 3> get_##which##_world_to_object_transform();

template <class... Tags>
struct intersection_query {
  intersection_query() = default;
  intersection_query(const intersection_query&) = delete;
  intersection_query& operator=(const intersection_query&) = delete;

  void reset(ray, instance_acceleration_structure, uint mask, intersection_params);
  bool next();
  void abort();
  void commit_triangle_intersection();
  void commit_bounding_box_intersection(float distance);
  float get_candidate_triangle_distance();
  float get_committed_distance();
  _INTERSECTION(candidate)
  _INTERSECTION(committed)
};

}  // namespace raytracing
}  // namespace metal

#endif  // UMBER_TEST_HARNESS_MSL_METAL_ENGINES_H_
