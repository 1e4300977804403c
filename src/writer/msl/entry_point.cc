// SPDX-License-Identifier: Apache-2.0
//
// The entry point's signature, and the inputs and outputs of its stage. resources.cc has the
// parameters that the host binds.

#include <algorithm>
#include <utility>

#include "src/writer/msl/printer.h"

namespace umber::writer::msl {
namespace {

using ast::AddressSpace;
using ast::BuiltinValue;

std::string_view MetalAttributeOf(const ast::Io& io) {
  switch (io.builtin) {
    case BuiltinValue::kVertexIndex: return "vertex_id";
    case BuiltinValue::kInstanceIndex: return "instance_id";
    case BuiltinValue::kPosition: return "position";
    case BuiltinValue::kPointSize: return "point_size";
    case BuiltinValue::kClipDistances: return "clip_distance";
    case BuiltinValue::kFrontFacing: return "front_facing";
    case BuiltinValue::kSampleIndex: return "sample_id";
    case BuiltinValue::kSampleMask: return "sample_mask";
    case BuiltinValue::kPrimitiveIndex: return "primitive_id";
    case BuiltinValue::kLocalInvocationId: return "thread_position_in_threadgroup";
    case BuiltinValue::kLocalInvocationIndex: return "thread_index_in_threadgroup";
    case BuiltinValue::kGlobalInvocationId: return "thread_position_in_grid";
    case BuiltinValue::kWorkgroupId: return "threadgroup_position_in_grid";
    case BuiltinValue::kNumWorkgroups: return "threadgroups_per_grid";
    case BuiltinValue::kSubgroupInvocationId: return "thread_index_in_simdgroup";
    case BuiltinValue::kSubgroupSize: return "threads_per_simdgroup";
    case BuiltinValue::kSubgroupId: return "simdgroup_index_in_threadgroup";
    case BuiltinValue::kNumSubgroups: return "simdgroups_per_threadgroup";
    case BuiltinValue::kViewIndex: return "amplification_id";
    case BuiltinValue::kBarycentric: return "barycentric_coord";
    case BuiltinValue::kBarycentricNoPerspective: return "barycentric_coord, center_no_perspective";
    case BuiltinValue::kFragDepth:
      if (io.depth_mode == ast::DepthMode::kNone) return "depth(any)";
      return io.depth_mode == ast::DepthMode::kLess ? "depth(less)" : "depth(greater)";
    default: return "";
  }
}

// With its comma. It is empty for the default, center_perspective.
std::string_view MetalInterpolationOf(const ast::Variable& input) {
  const ast::Io& io = *input.io;
  if (io.interpolation == ast::Interpolation::kFlat || input.type->IsInteger()) return ", flat";
  const bool linear = io.interpolation == ast::Interpolation::kLinear;
  switch (io.sampling) {
    case ast::Sampling::kCentroid:
      return linear ? ", centroid_no_perspective" : ", centroid_perspective";
    case ast::Sampling::kSample: return linear ? ", sample_no_perspective" : ", sample_perspective";
    default: return linear ? ", center_no_perspective" : "";
  }
}

// Built-in inputs are parameters of their own.
bool IsInterfaceMember(const ast::Variable& variable, AddressSpace space) {
  return variable.space == space && (space == AddressSpace::kOutput || IsStageIn(*variable.io));
}

}  // namespace

void Printer::PrintEntrySignature() {
  // What the entry point is first to need is declared ahead of this line, so within the namespace.
  if (!qualifier_.empty()) out_ << "}  // namespace\n\n";
  const bool has_inputs = DeclareInterface(AddressSpace::kInput);
  returns_outputs_ = DeclareInterface(AddressSpace::kOutput);
  if (lowered_.stage == Stage::kCompute) {
    const auto& size = lowered_.workgroup_size;
    out_ << "[[max_total_threads_per_threadgroup(" << uint64_t{size[0]} * size[1] * size[2]
         << ")]]\nkernel";
  } else {
    if (lowered_.source_entry_point->early_depth_test == ast::DepthMode::kForce)
      out_ << "[[early_fragment_tests]]\n";
    out_ << ast::NameOf(ast::kStageNames, lowered_.stage);
  }
  out_ << ' ';
  returns_outputs_ ? Qualify() << "umber_Outputs" : out_ << "void";
  out_ << ' ' << entry_point_name_ << '(';
  if (has_inputs) {
    StartParameter();
    Qualify() << "umber_Inputs in [[stage_in]]";
  }
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (variable->space != AddressSpace::kInput || IsStageIn(*variable->io)) continue;
    StartParameter();
    PrintIoDeclaration(*variable);
  }
  PrintResourceParameters();
  PrintWorkgroupParameter();
  out_ << ')';
}

void Printer::StartParameter() {
  if (std::exchange(has_parameters_, true)) out_ << ',';
  NewLine() << "    ";
}

// Declares the structure of the inputs or of the outputs. Returns false if it would be empty.
bool Printer::DeclareInterface(AddressSpace space) {
  const auto is_member = [&](const ast::Variable* v) { return IsInterfaceMember(*v, space); };
  if (std::none_of(lowered_.variables.begin(), lowered_.variables.end(), is_member)) return false;
  DeclareStruct(space == AddressSpace::kInput ? "umber_Inputs" : "umber_Outputs", [&] {
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (!is_member(variable)) continue;
      NewLine();
      PrintIoDeclaration(*variable);
      out_ << ';';
    }
  });
  return true;
}

// The clip distances are an array of C's kind, whose length follows the attribute.
void Printer::PrintIoDeclaration(const ast::Variable& variable) {
  const bool is_array = variable.type->Is(ast::TypeKind::kArray);
  PrintDeclarator(is_array ? *variable.type->element : *variable.type, NameOf(variable));
  out_ << " [[";
  PrintIoAttributes(variable);
  out_ << "]]";
  if (is_array) out_ << " [" << variable.type->count << ']';
}

void Printer::PrintIoAttributes(const ast::Variable& variable) {
  const ast::Io& io = *variable.io;
  const bool is_input = variable.space == AddressSpace::kInput;
  if (io.color) {
    NeedFeature("MTLGPUFamilyApple2");
    out_ << "color(" << *io.color << ')';
    return;
  }
  if (!io.location) {
    if (io.builtin == BuiltinValue::kViewIndex) NeedFeature("supportsVertexAmplificationCount");
    if (IsBarycentric(io)) {
      const auto is_barycentric = [](const ast::Variable* each) {
        return each->io != nullptr && IsBarycentric(*each->io);
      };
      span_ = io.span;
      if (std::ranges::count_if(lowered_.variables, is_barycentric) > 1)
        Refuse("MSL", "way to read both kinds of barycentrics");
      NeedFeature("supportsShaderBarycentricCoordinates");
    }
    const std::string_view attribute = MetalAttributeOf(io);
    if (attribute.empty()) job_.arena.InternalError("a built-in value was not lowered");
    out_ << attribute << (io.invariant && !is_input ? ", invariant" : "");
    return;
  }
  const auto require_below = [&](uint32_t limit, std::string_view what) {
    if (*io.location < limit) return;
    job_.diagnostics.Error(io.span, "unsupported", "MSL has only {} {}, so it has no location {}",
                           limit, what, *io.location);
  };
  if (is_input && lowered_.stage == Stage::kVertex) {
    require_below(31, "vertex attributes");
    out_ << "attribute(" << *io.location << ')';
  } else if (!is_input && lowered_.stage == Stage::kFragment) {
    require_below(8, "color attachments");
    out_ << "color(" << *io.location << ')';
    if (io.blend_src) out_ << ", index(" << *io.blend_src << ')';
  } else {
    out_ << "user(locn" << *io.location << ')' << (is_input ? MetalInterpolationOf(variable) : "");
  }
}

void Printer::PrintPrologue(const ast::Function& function) {
  if (&function == &lowered_.entry_point() && returns_outputs_) {
    NewLine();
    Qualify() << "umber_Outputs out = {};";
  }
}

void Printer::PrintEpilogue(const ast::Function& function) {
  if (&function == &lowered_.entry_point() && returns_outputs_) NewLine() << "return out;";
}

}  // namespace umber::writer::msl
