// SPDX-License-Identifier: Apache-2.0
//
// umber/reflection.h for C, under the rules of umber/umber_c.h. Fields and indices mean what they
// do there; what is optional there is a pointer here, which may be NULL.
#ifndef UMBER_UMBER_C_REFLECTION_H_
#define UMBER_UMBER_C_REFLECTION_H_

#include "umber/umber_c.h"

#ifdef __cplusplus
extern "C" {
#endif

// This never grows.
typedef struct UmberIndices {
  const uint32_t* items;
  size_t count;
} UmberIndices;

typedef enum UmberTypeKind {
  UMBER_TYPE_BOOL,
  UMBER_TYPE_I32,
  UMBER_TYPE_U32,
  UMBER_TYPE_F32,
  UMBER_TYPE_F16,
  UMBER_TYPE_ABSTRACT_INT,
  UMBER_TYPE_ABSTRACT_FLOAT,
  UMBER_TYPE_VECTOR,
  UMBER_TYPE_MATRIX,
  UMBER_TYPE_ARRAY,
  UMBER_TYPE_STRUCT,
  UMBER_TYPE_ATOMIC,
  UMBER_TYPE_BUFFER,
  UMBER_TYPE_POINTER,
  UMBER_TYPE_TEXTURE,
  UMBER_TYPE_SAMPLER,
  UMBER_TYPE_OTHER,
  UMBER_TYPE_I64,
  UMBER_TYPE_U64,
  UMBER_TYPE_F64,
  UMBER_TYPE_BINDING_ARRAY,
  UMBER_TYPE_SUBGROUP_MATRIX,
  UMBER_TYPE_ACCELERATION_STRUCTURE,
} UmberTypeKind;

typedef struct UmberMember {
  const char* name;
  uint32_t type;
  uint64_t offset;
  uint64_t size;
  uint32_t alignment;
} UmberMember;

typedef struct UmberType {
  UmberTypeKind kind;
  const char* name;
  uint64_t size;
  uint32_t alignment;
  const uint32_t* element;
  uint32_t count;
  uint64_t stride;
  bool count_is_override;
  const UmberMember* const* members;
  size_t member_count;
} UmberType;

typedef enum UmberVariableKind {
  UMBER_VARIABLE_UNIFORM_BUFFER,
  UMBER_VARIABLE_STORAGE_BUFFER,
  UMBER_VARIABLE_SAMPLER,
  UMBER_VARIABLE_COMPARISON_SAMPLER,
  UMBER_VARIABLE_SAMPLED_TEXTURE,
  UMBER_VARIABLE_MULTISAMPLED_TEXTURE,
  UMBER_VARIABLE_DEPTH_TEXTURE,
  UMBER_VARIABLE_DEPTH_MULTISAMPLED_TEXTURE,
  UMBER_VARIABLE_STORAGE_TEXTURE,
  UMBER_VARIABLE_EXTERNAL_TEXTURE,
  UMBER_VARIABLE_IMMEDIATE,
  UMBER_VARIABLE_WORKGROUP,
  UMBER_VARIABLE_PRIVATE,
  // The two values before this are for SPIR-V modules, which C cannot reflect.
  UMBER_VARIABLE_ACCELERATION_STRUCTURE = 15,
} UmberVariableKind;

typedef enum UmberAccess {
  UMBER_ACCESS_READ,
  UMBER_ACCESS_WRITE,
  UMBER_ACCESS_READ_WRITE,
  UMBER_ACCESS_ATOMIC,
} UmberAccess;

typedef enum UmberDimension {
  UMBER_DIMENSION_NONE,
  UMBER_DIMENSION_1D,
  UMBER_DIMENSION_2D,
  UMBER_DIMENSION_2D_ARRAY,
  UMBER_DIMENSION_CUBE,
  UMBER_DIMENSION_CUBE_ARRAY,
  UMBER_DIMENSION_3D,
} UmberDimension;

typedef enum UmberSampleType {
  UMBER_SAMPLE_TYPE_NONE,
  UMBER_SAMPLE_TYPE_FLOAT,
  UMBER_SAMPLE_TYPE_SINT,
  UMBER_SAMPLE_TYPE_UINT,
  UMBER_SAMPLE_TYPE_DEPTH,
} UmberSampleType;

typedef struct UmberVariable {
  const char* name;
  UmberVariableKind kind;
  uint32_t type;
  UmberAccess access;
  const UmberBindingPoint* binding;
  uint64_t min_binding_size;
  UmberDimension dimension;
  UmberSampleType sample_type;
  const char* texel_format;
  const uint32_t* count_spec_id;
  const UmberBindingPoint* split_from;
  const uint32_t* binding_array_size;
} UmberVariable;

typedef struct UmberOverride {
  const char* name;
  uint32_t id;
  uint32_t type;
  bool has_explicit_id;
  bool has_default;
  const double* default_value;
  const uint32_t* spec_id;
} UmberOverride;

typedef struct UmberConstant {
  const char* name;
  uint32_t type;
  const char* const* scalars;
  size_t scalar_count;
} UmberConstant;

typedef enum UmberInterpolation {
  UMBER_INTERPOLATION_NONE,
  UMBER_INTERPOLATION_PERSPECTIVE,
  UMBER_INTERPOLATION_LINEAR,
  UMBER_INTERPOLATION_FLAT,
} UmberInterpolation;

typedef enum UmberSampling {
  UMBER_SAMPLING_NONE,
  UMBER_SAMPLING_CENTER,
  UMBER_SAMPLING_CENTROID,
  UMBER_SAMPLING_SAMPLE,
  UMBER_SAMPLING_FIRST,
  UMBER_SAMPLING_EITHER,
} UmberSampling;

typedef struct UmberInterface {
  const char* name;
  uint32_t type;
  UmberTypeKind scalar;
  uint32_t components;
  const uint32_t* location;
  const uint32_t* blend_src;
  UmberInterpolation interpolation;
  UmberSampling sampling;
  const char* builtin;
  bool invariant;
  const uint32_t* color;
} UmberInterface;

typedef struct UmberParameter {
  const char* name;
  uint32_t type;
} UmberParameter;

typedef struct UmberFunction {
  const char* name;
  UmberStage stage;
  const UmberParameter* const* parameters;
  size_t parameter_count;
  const uint32_t* return_type;
  UmberIndices direct_variables;
  UmberIndices variables;
  UmberIndices entry_points;
} UmberFunction;

typedef struct UmberTextureUse {
  uint32_t texture;
  const uint32_t* sampler;
} UmberTextureUse;

typedef struct UmberEntryPoint {
  const char* name;
  UmberStage stage;
  uint32_t function;
  uint32_t workgroup_size[3];
  const uint32_t* subgroup_size;
  const uint64_t* workgroup_memory_size;
  const UmberInterface* const* inputs;
  size_t input_count;
  const UmberInterface* const* outputs;
  size_t output_count;
  UmberIndices variables;
  UmberIndices overrides;
  const UmberTextureUse* const* texture_uses;
  size_t texture_use_count;
  UmberIndices level_count_textures;
  UmberIndices sample_count_textures;
  uint32_t immediate_size;
  UmberIndices immediate_slots;  // The four-byte slots that may be read.
  bool loads_depth_texture;
  bool samples_depth_without_comparison;
  bool uses_fine_derivatives;
} UmberEntryPoint;

typedef struct UmberReflection {
  const UmberType* const* types;
  size_t type_count;
  const UmberVariable* const* variables;
  size_t variable_count;
  const UmberOverride* const* overrides;
  size_t override_count;
  const UmberConstant* const* constants;
  size_t constant_count;
  const UmberFunction* const* functions;
  size_t function_count;
  const UmberEntryPoint* const* entry_points;
  size_t entry_point_count;
  bool too_large;
} UmberReflection;

// Never NULL; empty unless the program is ok. It may outlive the program. If memory runs out, it is
// empty and `too_large`.
UMBER_API const UmberReflection* umber_reflect(const UmberProgram* program);
UMBER_API void umber_reflection_release(const UmberReflection* reflection);

// Both return NULL if there is none. UMBER_STAGE_NONE matches any stage.
UMBER_API const UmberFunction* umber_reflection_find_function(const UmberReflection* reflection,
                                                              const char* name);
UMBER_API const UmberEntryPoint* umber_reflection_find_entry_point(
    const UmberReflection* reflection, const char* name, UmberStage stage);

#ifdef __cplusplus
}
#endif

#endif  // UMBER_UMBER_C_REFLECTION_H_
