// SPDX-License-Identifier: Apache-2.0
//
// The inputs and outputs of a stage.

#include "src/writer/glsl/printer.h"

namespace umber::writer::glsl {
namespace {

using ast::AddressSpace;
using ast::BuiltinValue;

std::string_view BuiltinSpelling(BuiltinValue builtin, bool output) {
  switch (builtin) {
    case BuiltinValue::kVertexIndex: return "uint(gl_VertexID)";
    case BuiltinValue::kInstanceIndex: return "uint(gl_InstanceID)";
    case BuiltinValue::kPosition: return output ? "gl_Position" : "gl_FragCoord";
    case BuiltinValue::kClipDistances: return "gl_ClipDistance";
    case BuiltinValue::kPointSize: return "gl_PointSize";
    case BuiltinValue::kFrontFacing: return "gl_FrontFacing";
    case BuiltinValue::kFragDepth: return "gl_FragDepth";
    case BuiltinValue::kSampleIndex: return "uint(gl_SampleID)";
    case BuiltinValue::kSampleMask: return output ? "gl_SampleMask[0]" : "uint(gl_SampleMaskIn[0])";
    case BuiltinValue::kPrimitiveIndex: return "uint(gl_PrimitiveID)";
    case BuiltinValue::kLocalInvocationId: return "gl_LocalInvocationID";
    case BuiltinValue::kLocalInvocationIndex: return "gl_LocalInvocationIndex";
    case BuiltinValue::kGlobalInvocationId: return "gl_GlobalInvocationID";
    case BuiltinValue::kWorkgroupId: return "gl_WorkGroupID";
    case BuiltinValue::kNumWorkgroups: return "gl_NumWorkGroups";
    case BuiltinValue::kSubgroupInvocationId: return "gl_SubgroupInvocationID";
    case BuiltinValue::kSubgroupSize: return "gl_SubgroupSize";
    case BuiltinValue::kSubgroupId: return "gl_SubgroupID";
    case BuiltinValue::kNumSubgroups: return "gl_NumSubgroups";
    case BuiltinValue::kBarycentric: return "gl_BaryCoordEXT";
    case BuiltinValue::kBarycentricNoPerspective: return "gl_BaryCoordNoPerspEXT";
    case BuiltinValue::kViewIndex: return "gl_ViewID_OVR";
    case BuiltinValue::kBarycentricCoord:
    case BuiltinValue::kDrawIndex:
    case BuiltinValue::kNone:
    case BuiltinValue::kGlobalInvocationIndex:
    case BuiltinValue::kWorkgroupIndex: break;
  }
  return {};
}

}  // namespace

void Printer::DeclareBuiltinValue(const ast::Variable& variable) {
  const ast::Io& io = *variable.io;
  switch (io.builtin) {
    case BuiltinValue::kPosition:
      if (io.invariant && variable.space == AddressSpace::kOutput) out_ << "invariant gl_Position;";
      break;
    case BuiltinValue::kClipDistances:
      Require(Feature::kClipDistances, io.span);
      out_ << "out float gl_ClipDistance[" << variable.type->count << "];";
      break;
    case BuiltinValue::kFragDepth:
      // The mode only allows an optimization, which is not worth an extension.
      if (io.depth_mode == ast::DepthMode::kNone || !language_.Has(kDepthModes)) break;
      out_ << "layout(depth_" << ast::NameOf(ast::kDepthModeNames, io.depth_mode)
           << ") out float gl_FragDepth;";
      break;
    case BuiltinValue::kSampleIndex:
    case BuiltinValue::kSampleMask: return Require(Feature::kSampleVariables, io.span);
    case BuiltinValue::kViewIndex: return Require(Feature::kViewIndex, io.span);
    case BuiltinValue::kBarycentric:
    case BuiltinValue::kBarycentricNoPerspective:
      // The default version lacks them, and the next has all that the code so far may need.
      if (!job_.options.glsl_version && language_.IsEs()) language_.number = 320;
      return Require(Feature::kBarycentrics, io.span);
    case BuiltinValue::kPrimitiveIndex: return Require(Feature::kPrimitiveIndex, io.span);
    case BuiltinValue::kSubgroupInvocationId:
    case BuiltinValue::kSubgroupSize:
    case BuiltinValue::kSubgroupId:
    case BuiltinValue::kNumSubgroups: return Require(Feature::kSubgroups, io.span);
    default: break;
  }
}

bool Printer::IsVaryingLocation(const ast::Variable& variable) const {
  return variable.io->location && IsVarying(variable, lowered_.stage);
}

void Printer::DeclareLocation(const ast::Variable& variable) {
  const ast::Io& io = *variable.io;
  const bool varying = IsVaryingLocation(variable);
  if (!varying || language_.Has(kVaryingLocations)) {
    out_ << "layout(location = " << *io.location;
    if (io.blend_src) {
      Require(Feature::kDualSourceBlending, io.span);
      out_ << ", index = " << *io.blend_src;
    }
    out_ << ") ";
  }
  if (varying) {
    if (io.interpolation == ast::Interpolation::kFlat) out_ << "flat ";
    // For ES, the transform `linear-interpolation` has done the work of this qualifier.
    if (io.interpolation == ast::Interpolation::kLinear && !language_.IsEs()) {
      out_ << "noperspective ";
    }
    if (io.sampling == ast::Sampling::kCentroid) out_ << "centroid ";
    if (io.sampling == ast::Sampling::kSample) {
      Require(Feature::kSampleInterpolation, io.span);
      out_ << "sample ";
    }
  }
  out_ << (variable.space == AddressSpace::kInput ? "in " : "out ");
  PrintType(*variable.type);
  out_ << ' ';
  PrintInterfaceVariable(variable);
  out_ << ';';
}

void Printer::PrintInterfaceVariable(const ast::Variable& variable) {
  const ast::Io& io = *variable.io;
  if (IsVaryingLocation(variable)) {
    out_ << "umber_location" << *io.location;  // Older versions link stages by name.
  } else if (io.location) {
    out_ << NameOf(variable);
  } else {
    const std::string_view spelling =
        BuiltinSpelling(io.builtin, variable.space == AddressSpace::kOutput);
    if (spelling.empty()) job_.arena.InternalError("a built-in value was not lowered");
    out_ << spelling;
  }
}

// Under per-sample shading, a driver may take any input at the sample. A version without
// `interpolateAtOffset` gets it from the extension that such shading needs.
bool Printer::MustMoveToPixelCenter(const ast::Variable& variable) const {
  return variable.space == AddressSpace::kInput && IsVaryingLocation(variable) &&
         variable.io->location == job_.options.pixel_center_location &&
         (language_.Has(kInterpolationFunctions) || Uses(Feature::kSampleVariables) ||
          Uses(Feature::kSampleInterpolation));
}

void Printer::PrintAssign(const ast::Assign& assign) {
  if (assign.target->space == AddressSpace::kOutput &&
      transform::RootOf(assign.target).io->builtin == BuiltinValue::kSampleMask) {
    return Spell("$0 = int($1)", {assign.target, assign.value});
  }
  text::Printer::PrintAssign(assign);
}

}  // namespace umber::writer::glsl
