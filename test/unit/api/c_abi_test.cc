// SPDX-License-Identifier: Apache-2.0
//
// The C API's binary interface as it was released. A compiled caller depends on every number here,
// so lines may be added to this file, and none may change.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "umber/reflection.h"
#include "umber/umber_c_reflection.h"

namespace umber {
namespace {

enum class Growth : uint8_t { kNever, kAtTheEnd };

struct PinnedMember {
  const char* name;
  std::pair<size_t, size_t> offset_and_size;
  std::pair<size_t, size_t> released;
};

// Without the `decltype`, a linter would take the size of a pointer member for a mistake.
#define AT(type, member, offset, size)                                                             \
  {                                                                                                \
    #type "::" #member, {offsetof(type, member), sizeof(decltype(type::member))}, { offset, size } \
  }

template <typename Struct>
void ExpectLayout(size_t size, Growth growth, std::initializer_list<PinnedMember> members) {
  EXPECT_TRUE(growth == Growth::kNever ? sizeof(Struct) == size : sizeof(Struct) >= size)
      << members.begin()->name;
  for (const PinnedMember& member : members) {
    EXPECT_EQ(member.offset_and_size, member.released) << member.name;
  }
}

// Both enums count from 0, so a cast converts one to the other.
template <typename C, typename Cpp, size_t kCount>
void ExpectInOrder(const C (&c)[kCount], const Cpp (&cpp)[kCount]) {
  for (size_t i = 0; i < kCount; ++i) {
    EXPECT_EQ(static_cast<size_t>(c[i]), i);
    EXPECT_EQ(static_cast<size_t>(cpp[i]), i);
  }
}

TEST(CAbi, StructsKeepTheirLayout) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "the numbers are those of 64-bit systems";
  ExpectLayout<UmberBindingPoint>(
      8, Growth::kNever,
      {AT(UmberBindingPoint, group, 0, 4), AT(UmberBindingPoint, binding, 4, 4)});
  ExpectLayout<UmberPosition>(
      20, Growth::kNever,
      {AT(UmberPosition, line, 0, 4), AT(UmberPosition, column, 4, 4),
       AT(UmberPosition, offset, 8, 4), AT(UmberPosition, utf16_column, 12, 4),
       AT(UmberPosition, utf16_offset, 16, 4)});
  ExpectLayout<UmberRemark>(
      48, Growth::kAtTheEnd,
      {AT(UmberRemark, text, 0, 8), AT(UmberRemark, start, 8, 20), AT(UmberRemark, end, 28, 20)});
  ExpectLayout<UmberDiagnostic>(
      88, Growth::kAtTheEnd,
      {AT(UmberDiagnostic, severity, 0, 4), AT(UmberDiagnostic, code, 8, 8),
       AT(UmberDiagnostic, message, 16, 8), AT(UmberDiagnostic, start, 24, 20),
       AT(UmberDiagnostic, end, 44, 20), AT(UmberDiagnostic, notes, 64, 8),
       AT(UmberDiagnostic, note_count, 72, 8), AT(UmberDiagnostic, fix, 80, 8)});
  ExpectLayout<UmberDiagnostics>(
      16, Growth::kAtTheEnd,
      {AT(UmberDiagnostics, items, 0, 8), AT(UmberDiagnostics, count, 8, 8)});
  ExpectLayout<UmberSlot>(
      40, Growth::kAtTheEnd,
      {AT(UmberSlot, kind, 0, 4), AT(UmberSlot, source, 4, 8), AT(UmberSlot, sampler, 16, 8),
       AT(UmberSlot, target, 24, 8), AT(UmberSlot, name, 32, 8)});
  ExpectLayout<UmberHiddenValue>(
      16, Growth::kAtTheEnd,
      {AT(UmberHiddenValue, kind, 0, 4), AT(UmberHiddenValue, offset, 4, 4),
       AT(UmberHiddenValue, resource, 8, 8)});
  ExpectLayout<UmberOutput>(136, Growth::kAtTheEnd,
                            {AT(UmberOutput, ok, 0, 1),
                             AT(UmberOutput, diagnostics, 8, 8),
                             AT(UmberOutput, spirv, 16, 8),
                             AT(UmberOutput, spirv_word_count, 24, 8),
                             AT(UmberOutput, text, 32, 8),
                             AT(UmberOutput, text_size, 40, 8),
                             AT(UmberOutput, entry_point, 48, 8),
                             AT(UmberOutput, stage, 56, 4),
                             AT(UmberOutput, version_major, 60, 4),
                             AT(UmberOutput, version_minor, 64, 4),
                             AT(UmberOutput, workgroup_size, 68, 12),
                             AT(UmberOutput, subgroup_size, 80, 4),
                             AT(UmberOutput, workgroup_memory_size, 88, 8),
                             AT(UmberOutput, slots, 96, 8),
                             AT(UmberOutput, slot_count, 104, 8),
                             AT(UmberOutput, hidden_values, 112, 8),
                             AT(UmberOutput, hidden_value_count, 120, 8),
                             AT(UmberOutput, immediate_size, 128, 4),
                             AT(UmberOutput, uses_invariant, 132, 1),
                             AT(UmberOutput, uses_vertex_index, 133, 1),
                             AT(UmberOutput, uses_instance_index, 134, 1)});
  ExpectLayout<UmberIndices>(16, Growth::kNever,
                             {AT(UmberIndices, items, 0, 8), AT(UmberIndices, count, 8, 8)});
  ExpectLayout<UmberMember>(
      40, Growth::kAtTheEnd,
      {AT(UmberMember, name, 0, 8), AT(UmberMember, type, 8, 4), AT(UmberMember, offset, 16, 8),
       AT(UmberMember, size, 24, 8), AT(UmberMember, alignment, 32, 4)});
  ExpectLayout<UmberType>(
      80, Growth::kAtTheEnd,
      {AT(UmberType, kind, 0, 4), AT(UmberType, name, 8, 8), AT(UmberType, size, 16, 8),
       AT(UmberType, alignment, 24, 4), AT(UmberType, element, 32, 8), AT(UmberType, count, 40, 4),
       AT(UmberType, stride, 48, 8), AT(UmberType, count_is_override, 56, 1),
       AT(UmberType, members, 64, 8), AT(UmberType, member_count, 72, 8)});
  ExpectLayout<UmberVariable>(
      64, Growth::kAtTheEnd,
      {AT(UmberVariable, name, 0, 8), AT(UmberVariable, kind, 8, 4), AT(UmberVariable, type, 12, 4),
       AT(UmberVariable, access, 16, 4), AT(UmberVariable, binding, 24, 8),
       AT(UmberVariable, min_binding_size, 32, 8), AT(UmberVariable, dimension, 40, 4),
       AT(UmberVariable, sample_type, 44, 4), AT(UmberVariable, texel_format, 48, 8),
       AT(UmberVariable, count_spec_id, 56, 8)});
  ExpectLayout<UmberOverride>(
      40, Growth::kAtTheEnd,
      {AT(UmberOverride, name, 0, 8), AT(UmberOverride, id, 8, 4), AT(UmberOverride, type, 12, 4),
       AT(UmberOverride, has_explicit_id, 16, 1), AT(UmberOverride, has_default, 17, 1),
       AT(UmberOverride, default_value, 24, 8), AT(UmberOverride, spec_id, 32, 8)});
  ExpectLayout<UmberConstant>(
      32, Growth::kAtTheEnd,
      {AT(UmberConstant, name, 0, 8), AT(UmberConstant, type, 8, 4),
       AT(UmberConstant, scalars, 16, 8), AT(UmberConstant, scalar_count, 24, 8)});
  ExpectLayout<UmberInterface>(
      64, Growth::kAtTheEnd,
      {AT(UmberInterface, name, 0, 8), AT(UmberInterface, type, 8, 4),
       AT(UmberInterface, scalar, 12, 4), AT(UmberInterface, components, 16, 4),
       AT(UmberInterface, location, 24, 8), AT(UmberInterface, blend_src, 32, 8),
       AT(UmberInterface, interpolation, 40, 4), AT(UmberInterface, sampling, 44, 4),
       AT(UmberInterface, builtin, 48, 8), AT(UmberInterface, invariant, 56, 1)});
  ExpectLayout<UmberParameter>(16, Growth::kAtTheEnd,
                               {AT(UmberParameter, name, 0, 8), AT(UmberParameter, type, 8, 4)});
  ExpectLayout<UmberFunction>(
      88, Growth::kAtTheEnd,
      {AT(UmberFunction, name, 0, 8), AT(UmberFunction, stage, 8, 4),
       AT(UmberFunction, parameters, 16, 8), AT(UmberFunction, parameter_count, 24, 8),
       AT(UmberFunction, return_type, 32, 8), AT(UmberFunction, direct_variables, 40, 16),
       AT(UmberFunction, variables, 56, 16), AT(UmberFunction, entry_points, 72, 16)});
  ExpectLayout<UmberTextureUse>(
      16, Growth::kAtTheEnd,
      {AT(UmberTextureUse, texture, 0, 4), AT(UmberTextureUse, sampler, 8, 8)});
  ExpectLayout<UmberEntryPoint>(192, Growth::kAtTheEnd,
                                {AT(UmberEntryPoint, name, 0, 8),
                                 AT(UmberEntryPoint, stage, 8, 4),
                                 AT(UmberEntryPoint, function, 12, 4),
                                 AT(UmberEntryPoint, workgroup_size, 16, 12),
                                 AT(UmberEntryPoint, subgroup_size, 32, 8),
                                 AT(UmberEntryPoint, workgroup_memory_size, 40, 8),
                                 AT(UmberEntryPoint, inputs, 48, 8),
                                 AT(UmberEntryPoint, input_count, 56, 8),
                                 AT(UmberEntryPoint, outputs, 64, 8),
                                 AT(UmberEntryPoint, output_count, 72, 8),
                                 AT(UmberEntryPoint, variables, 80, 16),
                                 AT(UmberEntryPoint, overrides, 96, 16),
                                 AT(UmberEntryPoint, texture_uses, 112, 8),
                                 AT(UmberEntryPoint, texture_use_count, 120, 8),
                                 AT(UmberEntryPoint, level_count_textures, 128, 16),
                                 AT(UmberEntryPoint, sample_count_textures, 144, 16),
                                 AT(UmberEntryPoint, immediate_size, 160, 4),
                                 AT(UmberEntryPoint, immediate_slots, 168, 16),
                                 AT(UmberEntryPoint, loads_depth_texture, 184, 1),
                                 AT(UmberEntryPoint, samples_depth_without_comparison, 185, 1),
                                 AT(UmberEntryPoint, uses_fine_derivatives, 186, 1)});
  ExpectLayout<UmberReflection>(
      104, Growth::kAtTheEnd,
      {AT(UmberReflection, types, 0, 8), AT(UmberReflection, type_count, 8, 8),
       AT(UmberReflection, variables, 16, 8), AT(UmberReflection, variable_count, 24, 8),
       AT(UmberReflection, overrides, 32, 8), AT(UmberReflection, override_count, 40, 8),
       AT(UmberReflection, constants, 48, 8), AT(UmberReflection, constant_count, 56, 8),
       AT(UmberReflection, functions, 64, 8), AT(UmberReflection, function_count, 72, 8),
       AT(UmberReflection, entry_points, 80, 8), AT(UmberReflection, entry_point_count, 88, 8),
       AT(UmberReflection, too_large, 96, 1)});
}

#undef AT

TEST(CAbi, EnumeratorsKeepTheirValuesAndMatchThoseOfCpp) {
  {
    using enum Stage;
    ExpectInOrder({UMBER_STAGE_NONE, UMBER_STAGE_VERTEX, UMBER_STAGE_FRAGMENT, UMBER_STAGE_COMPUTE},
                  {kNone, kVertex, kFragment, kCompute});
  }
  {
    using enum Severity;
    ExpectInOrder({UMBER_SEVERITY_ERROR, UMBER_SEVERITY_WARNING, UMBER_SEVERITY_INFO},
                  {kError, kWarning, kInfo});
  }
  {
    using enum DiagnosticStyle;
    ExpectInOrder(
        {UMBER_DIAGNOSTIC_STYLE_PLAIN, UMBER_DIAGNOSTIC_STYLE_COLOR, UMBER_DIAGNOSTIC_STYLE_JSON},
        {kPlain, kColor, kJson});
  }
  {
    using enum SlotKind;
    ExpectInOrder(
        {UMBER_SLOT_UNIFORM_BUFFER, UMBER_SLOT_STORAGE_BUFFER, UMBER_SLOT_READ_ONLY_STORAGE_BUFFER,
         UMBER_SLOT_TEXTURE, UMBER_SLOT_STORAGE_TEXTURE, UMBER_SLOT_READ_ONLY_STORAGE_TEXTURE,
         UMBER_SLOT_SAMPLER, UMBER_SLOT_EXTERNAL_PLANE0, UMBER_SLOT_EXTERNAL_PLANE1,
         UMBER_SLOT_EXTERNAL_PARAMETERS, UMBER_SLOT_IMMEDIATES, UMBER_SLOT_VERTEX_BUFFER,
         UMBER_SLOT_ARGUMENT_BUFFER},
        {kUniformBuffer, kStorageBuffer, kReadOnlyStorageBuffer, kTexture, kStorageTexture,
         kReadOnlyStorageTexture, kSampler, kExternalPlane0, kExternalPlane1, kExternalParameters,
         kImmediates, kVertexBuffer, kArgumentBuffer});
  }
  {
    using enum HiddenKind;
    ExpectInOrder(
        {UMBER_HIDDEN_FIRST_VERTEX, UMBER_HIDDEN_FIRST_INSTANCE, UMBER_HIDDEN_NUM_WORKGROUPS,
         UMBER_HIDDEN_DEPTH_RANGE, UMBER_HIDDEN_BUFFER_SIZE, UMBER_HIDDEN_BUFFER_OFFSET,
         UMBER_HIDDEN_TEXTURE_LEVELS, UMBER_HIDDEN_TEXTURE_SAMPLES, UMBER_HIDDEN_VERTEX_BUFFER_SIZE,
         UMBER_HIDDEN_FRAMEBUFFER_HEIGHT, UMBER_HIDDEN_ZERO},
        {kFirstVertex, kFirstInstance, kNumWorkgroups, kDepthRange, kBufferSize, kBufferOffset,
         kTextureLevels, kTextureSamples, kVertexBufferSize, kFramebufferHeight, kZero});
  }
  {
    using enum TypeInfo::Kind;
    ExpectInOrder(
        {UMBER_TYPE_BOOL, UMBER_TYPE_I32, UMBER_TYPE_U32, UMBER_TYPE_F32, UMBER_TYPE_F16,
         UMBER_TYPE_ABSTRACT_INT, UMBER_TYPE_ABSTRACT_FLOAT, UMBER_TYPE_VECTOR, UMBER_TYPE_MATRIX,
         UMBER_TYPE_ARRAY, UMBER_TYPE_STRUCT, UMBER_TYPE_ATOMIC, UMBER_TYPE_BUFFER,
         UMBER_TYPE_POINTER, UMBER_TYPE_TEXTURE, UMBER_TYPE_SAMPLER, UMBER_TYPE_OTHER},
        {kBool, kI32, kU32, kF32, kF16, kAbstractInt, kAbstractFloat, kVector, kMatrix, kArray,
         kStruct, kAtomic, kBuffer, kPointer, kTexture, kSampler, kOther});
  }
  {
    using enum VariableInfo::Kind;
    ExpectInOrder({UMBER_VARIABLE_UNIFORM_BUFFER, UMBER_VARIABLE_STORAGE_BUFFER,
                   UMBER_VARIABLE_SAMPLER, UMBER_VARIABLE_COMPARISON_SAMPLER,
                   UMBER_VARIABLE_SAMPLED_TEXTURE, UMBER_VARIABLE_MULTISAMPLED_TEXTURE,
                   UMBER_VARIABLE_DEPTH_TEXTURE, UMBER_VARIABLE_DEPTH_MULTISAMPLED_TEXTURE,
                   UMBER_VARIABLE_STORAGE_TEXTURE, UMBER_VARIABLE_EXTERNAL_TEXTURE,
                   UMBER_VARIABLE_IMMEDIATE, UMBER_VARIABLE_WORKGROUP, UMBER_VARIABLE_PRIVATE},
                  {kUniformBuffer, kStorageBuffer, kSampler, kComparisonSampler, kSampledTexture,
                   kMultisampledTexture, kDepthTexture, kDepthMultisampledTexture, kStorageTexture,
                   kExternalTexture, kImmediate, kWorkgroup, kPrivate});
  }
  {
    using enum VariableInfo::Access;
    ExpectInOrder({UMBER_ACCESS_READ, UMBER_ACCESS_WRITE, UMBER_ACCESS_READ_WRITE},
                  {kRead, kWrite, kReadWrite});
  }
  {
    using enum VariableInfo::Dimension;
    ExpectInOrder(
        {UMBER_DIMENSION_NONE, UMBER_DIMENSION_1D, UMBER_DIMENSION_2D, UMBER_DIMENSION_2D_ARRAY,
         UMBER_DIMENSION_CUBE, UMBER_DIMENSION_CUBE_ARRAY, UMBER_DIMENSION_3D},
        {kNone, k1d, k2d, k2dArray, kCube, kCubeArray, k3d});
  }
  {
    using enum VariableInfo::SampleType;
    ExpectInOrder({UMBER_SAMPLE_TYPE_NONE, UMBER_SAMPLE_TYPE_FLOAT, UMBER_SAMPLE_TYPE_SINT,
                   UMBER_SAMPLE_TYPE_UINT, UMBER_SAMPLE_TYPE_DEPTH},
                  {kNone, kFloat, kSint, kUint, kDepth});
  }
  {
    using enum InterfaceInfo::Interpolation;
    ExpectInOrder({UMBER_INTERPOLATION_NONE, UMBER_INTERPOLATION_PERSPECTIVE,
                   UMBER_INTERPOLATION_LINEAR, UMBER_INTERPOLATION_FLAT},
                  {kNone, kPerspective, kLinear, kFlat});
  }
  {
    using enum InterfaceInfo::Sampling;
    ExpectInOrder({UMBER_SAMPLING_NONE, UMBER_SAMPLING_CENTER, UMBER_SAMPLING_CENTROID,
                   UMBER_SAMPLING_SAMPLE, UMBER_SAMPLING_FIRST, UMBER_SAMPLING_EITHER},
                  {kNone, kCenter, kCentroid, kSample, kFirst, kEither});
  }
}

}  // namespace
}  // namespace umber
