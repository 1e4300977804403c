// SPDX-License-Identifier: Apache-2.0
//
// The entry point's attributes, inputs and outputs. These are members of two structures,
// `umber_in` and `umber_out`, whose semantics carry the locations and built-in values.

#include <algorithm>

#include "src/writer/hlsl/printer.h"

namespace umber::writer::hlsl {
namespace {

using ast::AddressSpace;
using ast::BuiltinValue;

// Direct3D's limits.
constexpr uint32_t kRenderTargets = 8;
constexpr uint32_t kGroupInvocations = 1024;
constexpr uint32_t kGroupDepth = 64;

// Direct3D links stages by position in the signature, so what both stages can have comes first, in
// one order: locations, then the position. FXC wants the primitive's index before the other values
// that the system generates.
uint64_t SignatureOrder(const ast::Io& io) {
  if (io.location) return uint64_t{*io.location} * 2 + io.blend_src.value_or(0);
  constexpr uint64_t kPastLocations = uint64_t{2} << 32;
  if (io.builtin == BuiltinValue::kPosition) return kPastLocations;
  if (io.builtin == BuiltinValue::kPrimitiveIndex) return kPastLocations + 1;
  return kPastLocations + 2 + static_cast<uint8_t>(io.builtin);
}

std::string_view InterpolationModifiers(const ast::Variable& variable) {
  const ast::Io& io = *variable.io;
  if (io.interpolation == ast::Interpolation::kFlat || variable.type->IsInteger()) {
    return "nointerpolation ";
  }
  const bool linear = io.interpolation == ast::Interpolation::kLinear;
  switch (io.sampling) {
    case ast::Sampling::kCentroid: return linear ? "noperspective centroid " : "centroid ";
    case ast::Sampling::kSample: return linear ? "noperspective sample " : "sample ";
    default: return linear ? "noperspective " : "";
  }
}

std::string_view SystemValueOf(BuiltinValue builtin) {
  switch (builtin) {
    case BuiltinValue::kVertexIndex: return "SV_VertexID";
    case BuiltinValue::kInstanceIndex: return "SV_InstanceID";
    case BuiltinValue::kPosition: return "SV_Position";
    case BuiltinValue::kFrontFacing: return "SV_IsFrontFace";
    case BuiltinValue::kFragDepth: return "SV_Depth";
    case BuiltinValue::kSampleIndex: return "SV_SampleIndex";
    case BuiltinValue::kSampleMask: return "SV_Coverage";
    case BuiltinValue::kPrimitiveIndex: return "SV_PrimitiveID";
    case BuiltinValue::kLocalInvocationId: return "SV_GroupThreadID";
    case BuiltinValue::kLocalInvocationIndex: return "SV_GroupIndex";
    case BuiltinValue::kGlobalInvocationId: return "SV_DispatchThreadID";
    case BuiltinValue::kWorkgroupId: return "SV_GroupID";
    case BuiltinValue::kViewIndex: return "SV_ViewID";
    case BuiltinValue::kBarycentric:
    case BuiltinValue::kBarycentricNoPerspective: return "SV_Barycentrics";
    default: return {};
  }
}

}  // namespace

const ast::Variable* Printer::FindInterface(AddressSpace space, BuiltinValue builtin) const {
  for (const ast::Variable* variable : lowered_.variables) {
    if (variable->space == space && variable->io->builtin == builtin) return variable;
  }
  return nullptr;
}

void Printer::PrintEntryPointSignature() {
  const bool has_inputs = PrintInterfaceStruct(AddressSpace::kInput, "umber_Inputs");
  has_outputs_ = PrintInterfaceStruct(AddressSpace::kOutput, "umber_Outputs");
  const ast::Function& source = *lowered_.source_entry_point;
  if (lowered_.subgroup_size != 0) {
    span_ = source.subgroup_size->span;
    Require({6, 6}, "@subgroup_size");
    out_ << "[WaveSize(" << lowered_.subgroup_size << ")]\n";
  }
  if (source.early_depth_test == ast::DepthMode::kForce) out_ << "[earlydepthstencil]\n";
  if (lowered_.stage == Stage::kCompute) {
    const auto [x, y, z] = lowered_.workgroup_size;
    if (z > kGroupDepth || uint64_t{x} * y > kGroupInvocations / z) {
      job_.diagnostics.Error(source.workgroup_size[0]->span, "unsupported",
                             "Direct3D has no workgroups of more than {} invocations, or {} in z",
                             kGroupInvocations, kGroupDepth);
    }
    out_ << "[numthreads(" << x << ", " << y << ", " << z << ")]\n";
  }
  out_ << (has_outputs_ ? "umber_Outputs " : "void ") << NameOf(lowered_.entry_point())
       << (has_inputs ? "(umber_Inputs umber_in)" : "()");
}

// Returns false, and prints nothing, if it would have no members.
bool Printer::PrintInterfaceStruct(AddressSpace space, std::string_view name) {
  Vector<const ast::Variable*> members(job_.arena);
  for (const ast::Variable* variable : lowered_.variables) {
    if (variable->space == space) members.Push(variable);
  }
  if (members.empty()) return false;
  std::sort(members.begin(), members.end(), [](const ast::Variable* a, const ast::Variable* b) {
    return SignatureOrder(*a->io) < SignatureOrder(*b->io);
  });
  DeclareStruct(name, [&] {
    for (const ast::Variable* member : members) PrintInterfaceMember(*member);
  });
  return true;
}

void Printer::PrintInterfaceMember(const ast::Variable& variable) {
  const ast::Io& io = *variable.io;
  span_ = io.span;
  if (io.builtin == BuiltinValue::kPointSize) return;
  if (io.builtin == BuiltinValue::kClipDistances) {
    // They must fit in two registers, so they go in vectors: an array takes one for each element.
    for (uint32_t first = 0; first < variable.type->count; first += 4) {
      NewLine();
      PrintType(*ast::Shaped(ast::TypeKind::kF32, std::min(variable.type->count - first, 4U)));
      out_ << " umber_clip" << first / 4 << " : SV_ClipDistance" << first / 4 << ';';
    }
    return;
  }
  NewLine();
  if (io.builtin == BuiltinValue::kBarycentricNoPerspective) out_ << "noperspective ";
  if (io.invariant && variable.space == AddressSpace::kOutput) out_ << "precise ";
  if (io.location && IsVarying(variable, lowered_.stage)) out_ << InterpolationModifiers(variable);
  PrintDeclarator(*variable.type, NameOf(variable));
  out_ << " : ";
  PrintSemantic(variable);
  out_ << ';';
}

void Printer::PrintSemantic(const ast::Variable& variable) {
  const ast::Io& io = *variable.io;
  if (!io.location) {
    const std::string_view system_value = SystemValueOf(io.builtin);
    if (system_value.empty()) job_.arena.InternalError("a built-in value was not lowered");
    out_ << system_value;
    if (io.builtin == BuiltinValue::kViewIndex) {
      Require({6, 1}, "view index");
      NeedFeature("ViewInstancingTier");
    } else if (system_value == "SV_Barycentrics") {
      Require({6, 1}, "barycentrics");
      NeedFeature("BarycentricsSupported");
      // Where a shader has both kinds, they are numbered.
      if (io.builtin != BuiltinValue::kBarycentric &&
          FindInterface(AddressSpace::kInput, BuiltinValue::kBarycentric) != nullptr) {
        out_ << '1';
      }
    }
    // The depth mode is only a hint, and with it Direct3D would take the position at the centroid.
    if (io.depth_mode != ast::DepthMode::kNone &&
        FindInterface(AddressSpace::kInput, BuiltinValue::kPosition) == nullptr) {
      out_ << (io.depth_mode == ast::DepthMode::kLess ? "LessEqual" : "GreaterEqual");
    }
  } else if (lowered_.stage == Stage::kFragment && variable.space == AddressSpace::kOutput) {
    if (*io.location >= kRenderTargets) {
      job_.diagnostics.Error(io.span, "unsupported", "Direct3D has no more than {} render targets",
                             kRenderTargets);
    }
    out_ << "SV_Target" << io.blend_src.value_or(*io.location);
  } else {
    out_ << "TEXCOORD" << *io.location;
  }
}

// Two outputs are locals: the clip distances, until the epilogue, and the point size, which is
// always 1 in Direct3D.
void Printer::PrintPrologue(const ast::Function& function) {
  if (&function != &lowered_.entry_point() || !has_outputs_) return;
  NewLine() << "umber_Outputs umber_out;";
  for (const BuiltinValue builtin : {BuiltinValue::kClipDistances, BuiltinValue::kPointSize}) {
    if (const ast::Variable* variable = FindInterface(AddressSpace::kOutput, builtin)) {
      NewLine();
      PrintDeclare(*variable);
      out_ << ';';
    }
  }
}

void Printer::PrintEpilogue(const ast::Function& function) {
  if (&function != &lowered_.entry_point() || !has_outputs_) return;
  if (const auto* distances = FindInterface(AddressSpace::kOutput, BuiltinValue::kClipDistances)) {
    for (uint32_t i = 0; i < distances->type->count; ++i) {
      NewLine() << "umber_out.umber_clip" << i / 4 << '.' << "xyzw"[i % 4] << " = "
                << NameOf(*distances) << '[' << i << "];";
    }
  }
  NewLine() << "return umber_out;";
}

}  // namespace umber::writer::hlsl
