// SPDX-License-Identifier: Apache-2.0
//
// Metal's textures and samplers, with the methods that each kind and access has. None is ever run.
#ifndef UMBER_TEST_HARNESS_MSL_METAL_TEXTURES_H_
#define UMBER_TEST_HARNESS_MSL_METAL_TEXTURES_H_

#include "vectors.h"

namespace metal {

enum class access { sample, read, write, read_write };
enum class component { x, y, z, w };

class sampler {
  void* _handle;
};

struct bias {
  bias(float);
};
struct level {
  level(float);
};
struct gradient2d {
  gradient2d(float2, float2);
};
struct gradient3d {
  gradient3d(float3, float3);
};
struct gradientcube {
  gradientcube(float3, float3);
};

#define _IF(condition) __attribute__((enable_if(condition, "not with this access")))
#define _SAMPLED _IF(A == access::sample)
#define _READABLE _IF(A != access::write)
#define _WRITABLE _IF(A == access::write || A == access::read_write)
#define _LIST(...) __VA_ARGS__

// `where` lists the parameters before the level of detail, and `offset` those after it.
#define _SAMPLE(Result, name, where, Gradient, offset)                  \
  Result name(sampler, _LIST where _LIST offset) const _SAMPLED;        \
  Result name(sampler, _LIST where, bias _LIST offset) const _SAMPLED;  \
  Result name(sampler, _LIST where, level _LIST offset) const _SAMPLED; \
  Result name(sampler, _LIST where, Gradient _LIST offset) const _SAMPLED;
#define _COLOR(where, Gradient, offset)            \
  _SAMPLE(_texel, sample, where, Gradient, offset) \
  _texel gather(sampler, _LIST where _LIST offset, component = component::x) const _SAMPLED;
#define _DEPTH(where, Gradient, offset)                              \
  _SAMPLE(T, sample, where, Gradient, offset)                        \
  _SAMPLE(T, sample_compare, (_LIST where, float), Gradient, offset) \
  _texel gather(sampler, _LIST where _LIST offset) const _SAMPLED;   \
  _texel gather_compare(sampler, _LIST where, float _LIST offset) const _SAMPLED;
#define _ATOMIC(name, bits, ...)          \
  void atomic_##name(__VA_ARGS__, _texel) \
      const _IF(A == access::read_write && sizeof(T) * 8 == bits);
#define _ATOMICS_OF_TEXELS(...)       \
  _ATOMIC(fetch_add, 32, __VA_ARGS__) \
  _ATOMIC(fetch_and, 32, __VA_ARGS__) \
  _ATOMIC(fetch_max, 32, __VA_ARGS__) \
  _ATOMIC(fetch_min, 32, __VA_ARGS__) \
  _ATOMIC(fetch_or, 32, __VA_ARGS__)  \
  _ATOMIC(fetch_xor, 32, __VA_ARGS__) _ATOMIC(max, 64, __VA_ARGS__) _ATOMIC(min, 64, __VA_ARGS__)
#define _STORAGE(...)                                            \
  _ATOMICS_OF_TEXELS(__VA_ARGS__)                                \
  _texel read(__VA_ARGS__, uint lod = 0) const _READABLE;        \
  void write(_texel, __VA_ARGS__, uint lod = 0) const _WRITABLE; \
  void fence() _IF(A == access::read_write);
#define _MIPMAPPED                     \
  uint get_width(uint lod = 0) const;  \
  uint get_height(uint lod = 0) const; \
  uint get_num_mip_levels() const;
#define _MULTISAMPLED(Result)                            \
  static_assert(A == access::read, "only access::read"); \
  Result read(uint2, uint sample) const;                 \
  uint get_width() const;                                \
  uint get_height() const;                               \
  uint get_num_samples() const;
#define _ARRAYED uint get_array_size() const;
#define _OFFSET2 (, int2 = int2(0))

#define _TEXTURE(name, default_access, ...)             \
  template <class T, access A = access::default_access> \
  class name {                                          \
    using _texel = vec<T, 4>;                           \
    void* _handle;                                      \
                                                        \
   public:                                              \
    __VA_ARGS__                                         \
  };

_TEXTURE(texture1d, sample, _texel sample(sampler, float) const _SAMPLED;
         uint get_width(uint lod = 0) const _IF(lod == 0); uint get_num_mip_levels() const;
         _texel read(uint, uint lod = 0) const _READABLE _IF(lod == 0);
         void write(_texel, uint) const _WRITABLE;
         _ATOMICS_OF_TEXELS(uint) void fence() _IF(A == access::read_write);)
_TEXTURE(texture2d, sample, _MIPMAPPED _STORAGE(uint2) _COLOR((float2), gradient2d, _OFFSET2))
_TEXTURE(texture2d_array, sample,
         _MIPMAPPED _ARRAYED _STORAGE(uint2, uint) _COLOR((float2, uint), gradient2d, _OFFSET2))
_TEXTURE(texture3d, sample, uint get_depth(uint lod = 0) const; _MIPMAPPED _STORAGE(uint3)
             _SAMPLE(_texel, sample, (float3), gradient3d, (, int3 = int3(0))))
_TEXTURE(texturecube, sample, _MIPMAPPED _COLOR((float3), gradientcube, ()))
_TEXTURE(texturecube_array, sample, _MIPMAPPED _ARRAYED _COLOR((float3, uint), gradientcube, ()))
_TEXTURE(texture2d_ms, read, _MULTISAMPLED(_texel))
_TEXTURE(depth2d, sample, T read(uint2, uint lod = 0) const;
         _MIPMAPPED _DEPTH((float2), gradient2d, _OFFSET2))
_TEXTURE(depth2d_array, sample, T read(uint2, uint layer, uint lod = 0) const;
         _MIPMAPPED _ARRAYED _DEPTH((float2, uint), gradient2d, _OFFSET2))
_TEXTURE(depthcube, sample, _MIPMAPPED _DEPTH((float3), gradientcube, ()))
_TEXTURE(depthcube_array, sample, _MIPMAPPED _ARRAYED _DEPTH((float3, uint), gradientcube, ()))
_TEXTURE(depth2d_ms, read, _MULTISAMPLED(T))

}  // namespace metal

#endif  // UMBER_TEST_HARNESS_MSL_METAL_TEXTURES_H_
