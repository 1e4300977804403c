// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/names/habits.h"

namespace umber::resolver {
namespace {

// A table is lines of "names:meaning". It is one string, and so needs no relocations.
std::string_view FindMeaning(std::string_view table, std::string_view name) {
  if (name.empty()) return {};
  for (size_t at = table.find(name); at != std::string_view::npos; at = table.find(name, at + 1)) {
    const size_t end = at + name.size();
    const size_t colon = table.find_first_of(":\n", end);
    const bool starts = at == 0 || table[at - 1] == ' ' || table[at - 1] == '\n';
    if (starts && table[colon] == ':' && (end == colon || table[end] == ' ')) {
      return table.substr(colon + 1, table.find('\n', colon) - colon - 1);
    }
  }
  return {};
}

constexpr std::string_view kFunctionNames = R"(lerp:mix
frac:fract
rsqrt inversesqrt:inverseSqrt
ddx dFdx dfdx:dpdx
ddy dFdy dfdy:dpdy
ddx_coarse dFdxCoarse:dpdxCoarse
ddy_coarse dFdyCoarse:dpdyCoarse
ddx_fine dFdxFine:dpdxFine
ddy_fine dFdyFine:dpdyFine
mad:fma
fabs fabsf:abs
fmin fminf:min
fmax fmaxf:max
powf powr:pow
sqrtf:sqrt
sinf:sin
cosf:cos
rint roundEven:round
faceforward:faceForward
countbits bitCount popcount:countOneBits
reversebits bitfieldReverse reverse_bits:reverseBits
firstbithigh findMSB:firstLeadingBit
firstbitlow findLSB:firstTrailingBit
clz:countLeadingZeros
ctz:countTrailingZeros
bitfieldExtract extract_bits:extractBits
bitfieldInsert insert_bits:insertBits
asfloat intBitsToFloat uintBitsToFloat:bitcast<f32>
asint floatBitsToInt:bitcast<i32>
asuint floatBitsToUint:bitcast<u32>
as_type:bitcast
packHalf2x16:pack2x16float
packUnorm2x16:pack2x16unorm
packSnorm2x16:pack2x16snorm
packUnorm4x8:pack4x8unorm
packSnorm4x8:pack4x8snorm
unpackHalf2x16:unpack2x16float
unpackUnorm2x16:unpack2x16unorm
unpackSnorm2x16:unpack2x16snorm
unpackUnorm4x8:unpack4x8unorm
unpackSnorm4x8:unpack4x8snorm
texture texture2D textureCube tex2D:textureSample
textureLod tex2Dlod:textureSampleLevel
textureGrad tex2Dgrad:textureSampleGrad
texelFetch imageLoad:textureLoad
imageStore:textureStore
textureSize imageSize:textureDimensions
textureQueryLevels:textureNumLevels
barrier threadgroup_barrier GroupMemoryBarrierWithGroupSync:workgroupBarrier
memoryBarrierBuffer DeviceMemoryBarrierWithGroupSync:storageBarrier
InterlockedAdd:atomicAdd
InterlockedMin:atomicMin
InterlockedMax:atomicMax
InterlockedAnd:atomicAnd
InterlockedOr:atomicOr
InterlockedXor:atomicXor
InterlockedExchange:atomicExchange
atomicCompSwap atomicCompareExchange InterlockedCompareExchange:atomicCompareExchangeWeak
WaveActiveSum simd_sum:subgroupAdd
WaveActiveBallot simd_ballot:subgroupBallot
WaveReadLaneAt simd_shuffle:subgroupShuffle
WaveReadLaneFirst:subgroupBroadcastFirst
)";

constexpr std::string_view kFunctionAdvice = R"(mul:write 'a * b'
fmod:write 'a % b'
rcp:write '1 / x'
log10:write 'log2(x) / log2(10)'
clip:write 'if x < 0 { discard; }'
discard_fragment:write 'discard;'
lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual:the comparison operators work on vectors
not:write '!x'
inverse:WGSL has no matrix inverse, so pass one in or write your own
isnan isinf isfinite isNan isInf:WGSL has no test for NaN or infinity, which it may assume never occur
len sizeof:'arrayLength(&a)' gives the length of a runtime-sized array
print printf:a shader cannot print, so write the value to a storage buffer
rand random noise:WGSL has no random numbers, so hash a seed of your own
)";

constexpr std::string_view kTypeNames = R"(float:f32
int int32_t:i32
uint uint32_t usize:u32
half float16_t min16float:f16
boolean:bool
float2:vec2f
float3:vec3f
float4:vec4f
half2 f16vec2:vec2h
half3 f16vec3:vec3h
half4 f16vec4:vec4h
int2 ivec2:vec2i
int3 ivec3:vec3i
int4 ivec4:vec4i
uint2 uvec2:vec2u
uint3 uvec3:vec3u
uint4 uvec4:vec4u
bool2 bvec2:vec2<bool>
bool3 bvec3:vec3<bool>
bool4 bvec4:vec4<bool>
float2x2 mat2:mat2x2f
float3x3 mat3:mat3x3f
float4x4 mat4 matrix:mat4x4f
half2x2:mat2x2h
half3x3:mat3x3h
half4x4:mat4x4h
sampler1D Texture1D texture1D:texture_1d<f32>
sampler2D Texture2D texture2D:texture_2d<f32>
sampler3D Texture3D texture3D:texture_3d<f32>
sampler2DArray Texture2DArray:texture_2d_array<f32>
samplerCube TextureCube textureCube:texture_cube<f32>
sampler2DShadow:texture_depth_2d
texture2d:texture_2d
SamplerState:sampler
SamplerComparisonState samplerShadow:sampler_comparison
atomic_int:atomic<i32>
atomic_uint:atomic<u32>
)";

constexpr std::string_view kTypeAdvice =
    R"(void:leave out the return type of a function that returns nothing
double f64:the floating-point types are 'f32' and 'f16'
i8 u8 i16 u16 i64 u64 char short long:the integer types are 'i32' and 'u32'
image2D RWTexture2D:write 'texture_storage_2d<format, access>'
StructuredBuffer RWStructuredBuffer:declare a 'var<storage>' of type 'array<T>'
)";

constexpr std::string_view kValueAdvice = R"(gl_Position:return a 'vec4f' with '@builtin(position)'
gl_FragColor:return a 'vec4f' with '@location(0)'
gl_FragDepth:return an 'f32' with '@builtin(frag_depth)'
gl_FragCoord:declare a parameter with '@builtin(position)'
gl_FrontFacing:declare a parameter with '@builtin(front_facing)'
gl_VertexID gl_VertexIndex:declare a parameter with '@builtin(vertex_index)'
gl_InstanceID gl_InstanceIndex:declare a parameter with '@builtin(instance_index)'
gl_GlobalInvocationID:declare a parameter with '@builtin(global_invocation_id)'
gl_LocalInvocationID:declare a parameter with '@builtin(local_invocation_id)'
gl_LocalInvocationIndex:declare a parameter with '@builtin(local_invocation_index)'
gl_WorkGroupID:declare a parameter with '@builtin(workgroup_id)'
gl_NumWorkGroups:declare a parameter with '@builtin(num_workgroups)'
gl_PointSize:points are always one pixel wide in WebGPU
PI M_PI:WGSL predeclares no constants, but 'radians(180)' is pi
)";

constexpr std::string_view kSpaceNames = R"(threadgroup:workgroup
device buffer storage_buffer:storage
constant:uniform
thread:private
push_constant:immediate
)";

constexpr std::string_view kAccessModeNames = R"(readwrite rw:read_write
read_only:read
write_only:write
)";

Habit FindIn(std::string_view names, std::string_view advice, std::string_view name) {
  return {FindMeaning(names, name), FindMeaning(advice, name)};
}

}  // namespace

Habit FindHabit(std::string_view name, Wanted wanted) {
  switch (wanted) {
    case Wanted::kValue: return FindIn({}, kValueAdvice, name);
    case Wanted::kType: return FindIn(kTypeNames, kTypeAdvice, name);
    case Wanted::kCallee: {
      const Habit habit = FindIn(kFunctionNames, kFunctionAdvice, name);
      return habit.empty() ? FindIn(kTypeNames, kTypeAdvice, name) : habit;
    }
    case Wanted::kAddressSpace: return FindIn(kSpaceNames, {}, name);
    case Wanted::kAccess: return FindIn(kAccessModeNames, {}, name);
    case Wanted::kTexelFormat: break;
  }
  return {};
}

}  // namespace umber::resolver
