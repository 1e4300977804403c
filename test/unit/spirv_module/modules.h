// SPDX-License-Identifier: Apache-2.0
//
// Shaders that, between them, have each shape that SpirvModule must keep.
#ifndef UMBER_TEST_UNIT_SPIRV_MODULE_MODULES_H_
#define UMBER_TEST_UNIT_SPIRV_MODULE_MODULES_H_

namespace umber::test {

// Two kernels, a decoration group, specialization, 64-bit cases, and lines in every gap.
inline constexpr char kKernelsModule[] = R"(
OpCapability Shader
OpCapability Int64
OpExtension "SPV_KHR_non_semantic_info"
%glsl = OpExtInstImport "GLSL.std.450"
%printf = OpExtInstImport "NonSemantic.DebugPrintf"
%notes = OpExtInstImport "NonSemantic.Notes"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %first "first"
OpEntryPoint GLCompute %second "second"
OpExecutionMode %first LocalSize 8 4 1
OpExecutionMode %second LocalSize 64 1 1
%file = OpString "secret.comp"
%format = OpString "value %u"
OpSource GLSL 450 %file "secret text"
OpName %input "input"
OpName %output "output"
OpName %tile "tile"
OpName %count "count"
OpName %helper "helper"
OpName %x "x"
OpModuleProcessed "secret tool"
OpDecorate %set DescriptorSet 2
%set = OpDecorationGroup
OpGroupDecorate %set %input %output
OpDecorate %input Binding 0
OpDecorate %input NonWritable
OpDecorate %output Binding 1
OpDecorate %words ArrayStride 4
OpDecorate %Buffer Block
OpMemberDecorate %Buffer 0 Offset 16
OpDecorate %count SpecId 3
%void = OpTypeVoid
%u32 = OpTypeInt 32 0
%u64 = OpTypeInt 64 0
%kernel = OpTypeFunction %void
%unary = OpTypeFunction %u32 %u32
%zero = OpConstant %u32 0
%wide = OpConstant %u64 0x100000000
%count = OpSpecConstant %u32 7
%twice = OpSpecConstantOp %u32 IAdd %count %count
%words = OpTypeRuntimeArray %u32
%Buffer = OpTypeStruct %words
%Tile = OpTypeArray %u32 %count
%BufferPtr = OpTypePointer StorageBuffer %Buffer
%WordPtr = OpTypePointer StorageBuffer %u32
%TilePtr = OpTypePointer Workgroup %Tile
%input = OpVariable %BufferPtr StorageBuffer
%output = OpVariable %BufferPtr StorageBuffer
%tile = OpVariable %TilePtr Workgroup

%helper = OpFunction %u32 DontInline %unary
OpLine %file 1 1
%x = OpFunctionParameter %u32
OpNoLine
%h0 = OpLabel
%from = OpAccessChain %WordPtr %input %zero %x
%loaded = OpLoad %u32 %from Volatile|Aligned 4
%least = OpExtInst %u32 %glsl UMin %loaded %twice
OpReturnValue %least
OpLine %file 2 1
OpFunctionEnd
OpLine %file 3 1

%first = OpFunction %void None %kernel
%f0 = OpLabel
%value = OpFunctionCall %u32 %helper %zero
%printed = OpExtInst %void %printf 1 %format %value
OpSelectionMerge %f2 None
OpSwitch %wide %f2 0x200000001 %f1
%f1 = OpLabel
%to = OpAccessChain %WordPtr %output %zero %zero
OpStore %to %value
OpBranch %f2
%f2 = OpLabel
OpReturn
OpFunctionEnd

%second = OpFunction %void None %kernel
%s0 = OpLabel
%all = OpLoad %Tile %tile
%ignored = OpFunctionCall %u32 %helper %zero
OpReturn
OpFunctionEnd
%note = OpExtInst %void %notes 5 %second
)";

// An imported function, and an instruction set whose operands are not all ids.
inline constexpr char kOpenClModule[] = R"(
OpCapability Addresses
OpCapability Linkage
OpCapability Kernel
%cl = OpExtInstImport "OpenCL.std"
OpMemoryModel Physical32 OpenCL
OpDecorate %imported LinkageAttributes "imported" Import
%void = OpTypeVoid
%u32 = OpTypeInt 32 0
%vector = OpTypeVector %u32 4
%pointer = OpTypePointer CrossWorkgroup %u32
%signature = OpTypeFunction %void %pointer
%zero = OpConstant %u32 0
%imported = OpFunction %void None %signature
%unused = OpFunctionParameter %pointer
OpFunctionEnd
%load = OpFunction %void None %signature
%address = OpFunctionParameter %pointer
%entry = OpLabel
%value = OpExtInst %vector %cl vloadn %zero %address 4000
OpReturn
OpFunctionEnd
)";

inline constexpr char kFragmentGlsl[] = R"(#version 450
layout(set = 0, binding = 0, std140) uniform Scene {
  vec3 tint;
  mat2 turns[2];
  layout(row_major) mat4x2 wide;
};
layout(set = 0, binding = 1) readonly buffer Weights { float weights[]; } table;
layout(set = 1, binding = 0) uniform texture2DArray layers;
layout(set = 1, binding = 1) uniform sampler smooth_sampler;
layout(set = 1, binding = 2, rg16ui) writeonly uniform uimage3D volume;
layout(set = 1, binding = 3) uniform samplerCubeShadow shadow;
layout(set = 1, binding = 4) uniform itexture2DMS unused;
layout(push_constant) uniform Push { vec2 shift; float gain; } push;
layout(constant_id = 9) const float kScale = 1.5;
layout(location = 0) centroid noperspective in vec3 uv;
layout(location = 1) in Extra { mat2 basis; flat int index; } extra;
layout(location = 0, index = 1) out vec4 color;
void main() {
  color = texture(sampler2DArray(layers, smooth_sampler), uv) * table.weights[extra.index];
  color.xyz *= tint * push.gain * kScale * texture(shadow, gl_FragCoord);
  imageStore(volume, ivec3(0), uvec4(1));
}
)";

inline constexpr char kVertexGlsl[] = R"(#version 450
layout(location = 3) in vec4 position;
void main() {
  gl_Position = position;
  for (int i = 0; i < gl_VertexIndex; ++i) gl_Position.x += sin(float(i));
}
)";

inline constexpr char kComputeGlsl[] = R"(#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; uint value; };
layout(binding = 0) buffer Root { Node head; double sum; };
shared vec3 partial[5];
void main() {
  partial[0].x = subgroupAdd(head.next.value);
  barrier();
  sum = partial[1].y + 0.25lf;
}
)";

}  // namespace umber::test

#endif  // UMBER_TEST_UNIT_SPIRV_MODULE_MODULES_H_
