// SPDX-License-Identifier: Apache-2.0
//
// The inputs and outputs of entry points. IO attributes are checked against their type where they
// are written, and against the stage where an entry point uses them.

#include <algorithm>

#include "src/base/limits.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::AttributeKind;
using ast::BuiltinValue;
using ast::TypeKind;

struct BuiltinRule {
  const ast::Type* type;  // For clip_distances, the element.
  Stages input_of;
  Stages output_of = 0;
};

BuiltinRule RuleOf(BuiltinValue builtin) {
  constexpr Stages kVertex = Only(Stage::kVertex);
  constexpr Stages kFragment = Only(Stage::kFragment);
  constexpr Stages kCompute = Only(Stage::kCompute);
  switch (builtin) {
    case BuiltinValue::kVertexIndex:
    case BuiltinValue::kInstanceIndex:
    case BuiltinValue::kDrawIndex: return {ast::kU32Type, kVertex};
    case BuiltinValue::kViewIndex: return {ast::kU32Type, kVertex | kFragment};
    case BuiltinValue::kBarycentric:
    case BuiltinValue::kBarycentricNoPerspective:
    case BuiltinValue::kBarycentricCoord: return {Shaped(TypeKind::kF32, 3), kFragment};
    case BuiltinValue::kPosition: return {Shaped(TypeKind::kF32, 4), kFragment, kVertex};
    case BuiltinValue::kClipDistances: return {ast::kF32Type, 0, kVertex};
    case BuiltinValue::kFrontFacing: return {ast::kBoolType, kFragment};
    case BuiltinValue::kFragDepth: return {ast::kF32Type, 0, kFragment};
    case BuiltinValue::kSampleIndex:
    case BuiltinValue::kPrimitiveIndex: return {ast::kU32Type, kFragment};
    case BuiltinValue::kSampleMask: return {ast::kU32Type, kFragment, kFragment};
    case BuiltinValue::kLocalInvocationId:
    case BuiltinValue::kGlobalInvocationId:
    case BuiltinValue::kWorkgroupId:
    case BuiltinValue::kNumWorkgroups: return {Shaped(TypeKind::kU32, 3), kCompute};
    case BuiltinValue::kLocalInvocationIndex:
    case BuiltinValue::kGlobalInvocationIndex:
    case BuiltinValue::kWorkgroupIndex:
    case BuiltinValue::kSubgroupId:
    case BuiltinValue::kNumSubgroups: return {ast::kU32Type, kCompute};
    case BuiltinValue::kSubgroupInvocationId:
    case BuiltinValue::kSubgroupSize: return {ast::kU32Type, kCompute | kFragment};
    case BuiltinValue::kNone:
    case BuiltinValue::kPointSize: break;
  }
  return {ast::kErrorType, 0};
}

bool IsFlatSampling(ast::Sampling sampling) {
  return sampling == ast::Sampling::kFirst || sampling == ast::Sampling::kEither;
}

const ast::Attribute* FindAttribute(ast::Attributes attributes, AttributeKind kind) {
  for (const ast::Attribute& attribute : attributes) {
    if (attribute.kind == kind) return &attribute;
  }
  return nullptr;
}

constexpr uint32_t BitOf(BuiltinValue builtin) { return 1U << static_cast<unsigned>(builtin); }

}  // namespace

// Null if there are no IO attributes.
const ast::Io* Resolver::ResolveIo(ast::Attributes attributes, const Type* type,
                                   std::string_view name, Span span) {
  ast::Io io = {.name = name, .span = span};
  uint32_t present = 0;
  for (const ast::Attribute& attribute : attributes) {
    switch (attribute.kind) {
      case AttributeKind::kBuiltin:
        io.builtin = attribute.builtin == BuiltinValue::kBarycentricCoord
                         ? BuiltinValue::kBarycentric
                         : attribute.builtin;
        io.depth_mode = attribute.depth_mode;
        CheckBuiltinValue(attribute, type);
        break;
      case AttributeKind::kLocation: io.location = ResolveLocation(attribute, type); break;
      case AttributeKind::kBlendSrc:
        Require(Extension::kDualSourceBlending, attribute.span, "@blend_src");
        io.blend_src = ResolveAttributeValue(attribute, 0, 1);
        break;
      case AttributeKind::kInterpolate:
        io.interpolation = attribute.interpolation;
        io.sampling = attribute.sampling;
        CheckSampling(attribute);
        break;
      case AttributeKind::kInvariant: io.invariant = true; break;
      case AttributeKind::kColor: ResolveColor(attribute, type, io); break;
      default: continue;
    }
    present |= AttributeSet(attribute.kind);
  }
  if (present == 0) return nullptr;

  const auto refuse = [&](AttributeKind kind, const char* partner) {
    if ((present & AttributeSet(kind)) == 0) return;
    diagnostics_.Error(FindAttribute(attributes, kind)->span, "misplaced-attribute",
                       "'@{}' needs '{}' beside it", NameOf(ast::kAttributeNames, kind), partner);
  };
  if ((present & AttributeSet(AttributeKind::kLocation)) == 0) {
    refuse(AttributeKind::kInterpolate, "@location");
    refuse(AttributeKind::kBlendSrc, "@location");
  }
  if (io.builtin != BuiltinValue::kPosition)
    refuse(AttributeKind::kInvariant, "@builtin(position)");
  return arena_.New<ast::Io>(io);
}

std::optional<uint32_t> Resolver::ResolveLocation(const ast::Attribute& attribute,
                                                  const Type* type) {
  const bool is_numeric = (type->IsScalar() || type->Is(TypeKind::kVector)) && !type->IsBool();
  if (!is_numeric && !IsError(type)) {
    diagnostics_.Error(attribute.span, "invalid-io-type",
                       "a location holds a number or a vector of numbers, not '{}'", type);
  } else if (type->Has(ast::kHas64Bits)) {
    diagnostics_.Error(attribute.span, "invalid-io-type",
                       "a location cannot hold the 64-bit type '{}'", type);
  }
  return ResolveAttributeValue(attribute, 0);
}

void Resolver::CheckSampling(const ast::Attribute& attribute) {
  const bool is_flat = attribute.interpolation == ast::Interpolation::kFlat;
  if (attribute.sampling == ast::Sampling::kNone || IsFlatSampling(attribute.sampling) == is_flat)
    return;
  diagnostics_.Error(attribute.span, "invalid-interpolation",
                     "'{}' interpolation takes {}, not '{}'",
                     NameOf(ast::kInterpolationNames, attribute.interpolation),
                     is_flat ? "'first' or 'either'" : "'center', 'centroid' or 'sample'",
                     NameOf(ast::kSamplingNames, attribute.sampling));
}

void Resolver::CheckBuiltinValue(const ast::Attribute& attribute, const Type* type) {
  const std::string_view name = NameOf(ast::kBuiltinValueNames, attribute.builtin);
  const Span span = attribute.span;
  switch (attribute.builtin) {
    case BuiltinValue::kClipDistances: Require(Extension::kClipDistances, span, name); break;
    case BuiltinValue::kPrimitiveIndex: Require(Extension::kPrimitiveIndex, span, name); break;
    case BuiltinValue::kBarycentric:
    case BuiltinValue::kBarycentricNoPerspective:
    case BuiltinValue::kBarycentricCoord: Require(Extension::kBarycentricCoord, span, name); break;
    case BuiltinValue::kViewIndex: Require(Extension::kViewInstancing, span, name); break;
    case BuiltinValue::kDrawIndex: Require(Extension::kDrawIndex, span, name); break;
    case BuiltinValue::kGlobalInvocationIndex:
    case BuiltinValue::kWorkgroupIndex: Require(Extension::kLinearIndexing, span, name); break;
    case BuiltinValue::kSubgroupId:
    case BuiltinValue::kNumSubgroups: Require(Extension::kSubgroupId, span, name); [[fallthrough]];
    case BuiltinValue::kSubgroupInvocationId:
    case BuiltinValue::kSubgroupSize: Require(Extension::kSubgroups, span, name); break;
    default: break;
  }

  if (IsError(type)) return;
  const Type* expected = RuleOf(attribute.builtin).type;
  if (attribute.builtin != BuiltinValue::kClipDistances) {
    if (type == expected) return;
    diagnostics_.Error(span, "invalid-io-type", "'{}' must be of type '{}', not '{}'", name,
                       expected, type);
  } else if (!type->Is(TypeKind::kArray) || type->element != expected || type->count == 0 ||
             type->count > 8) {
    diagnostics_.Error(span, "invalid-io-type", "'{}' must be an array of 1 to 8 'f32', not '{}'",
                       name, type);
  }
}

// These rules hold whether or not an entry point uses the structure.
void Resolver::CheckStructIo(const ast::Struct& type) {
  for (const ast::StructMember& member : type.members) {
    if (member.io != nullptr && member.io->blend_src) return CheckBlendSources(type);
  }
  for (const ast::StructMember& member : type.members) {
    if (member.io != nullptr && member.io->location) locations_.Push(member.io);
  }
  CheckLocationsDiffer();
}

void Resolver::CheckLocationsDiffer() {
  const auto before = [](const ast::Io* a, const ast::Io* b) {
    return a->location != b->location ? a->location < b->location : a->span.begin < b->span.begin;
  };
  if (!std::is_sorted(locations_.begin(), locations_.end(), before)) {
    steps_.Spend(4 * locations_.size());
    std::sort(locations_.begin(), locations_.end(), before);
  }
  for (size_t i = 1; i < locations_.size(); ++i) {
    const ast::Io& io = *locations_[i];
    if (io.location != locations_[i - 1]->location) continue;
    diagnostics_.Error(io.span, "duplicate-io", "'@location({})' is already taken", *io.location)
        .Note(locations_[i - 1]->span, "the other is here");
  }
  locations_.Clear();
}

void Resolver::CheckBlendSources(const ast::Struct& type) {
  const ast::StructMember* sources[2] = {};
  for (const ast::StructMember& member : type.members) {
    if (member.io == nullptr || !member.io->location) continue;
    const std::optional<uint32_t> source = member.io->blend_src;
    if (!source || *member.io->location != 0 || sources[*source] != nullptr) {
      diagnostics_.Error(member.span, "invalid-blend-source",
                         "with dual-source blending, the only locations are '@location(0) "
                         "@blend_src(0)' and '@location(0) @blend_src(1)', once each");
      return;
    }
    sources[*source] = &member;
  }
  if (sources[0] == nullptr || sources[1] == nullptr) {
    diagnostics_.Error(type.declaration->span, "invalid-blend-source",
                       "'{}' also needs a member with '@location(0) @blend_src({})'", type.name,
                       sources[0] == nullptr ? 0 : 1);
  } else if (sources[0]->type != sources[1]->type) {
    diagnostics_.Error(sources[1]->span, "invalid-blend-source",
                       "both blend sources must be of one type, not '{}' and '{}'",
                       sources[0]->type, sources[1]->type);
  }
}

void Resolver::CheckEntryPoint(const ast::Function& function) {
  Interface inputs = {function, true};
  for (const ast::Variable* parameter : function.parameters) {
    CheckInterface(inputs, parameter->type, parameter->io, parameter->span);
  }
  if (inputs.count > limits::kParameters) locations_.Clear();
  CheckLocationsDiffer();

  Interface outputs = {function, false};
  const Expression* written = function.written_return_type;
  if (written != nullptr && function.stage == Stage::kCompute) {
    diagnostics_.Error(written->span, "invalid-io", "a compute shader cannot return a value");
  } else if (written != nullptr) {
    CheckInterface(outputs, function.return_type, function.return_io, written->span);
  }
  if (function.early_depth_test == ast::DepthMode::kForce &&
      (outputs.builtins & BitOf(BuiltinValue::kFragDepth)) != 0) {
    diagnostics_.Error(written->span, "invalid-io",
                       "under '@early_depth_test(force)' the depth has been tested, so a shader "
                       "cannot return one");
  }
  if (function.stage == Stage::kVertex && !outputs.flawed &&
      (outputs.builtins & BitOf(BuiltinValue::kPosition)) == 0) {
    diagnostics_.Error(function.span, "missing-position",
                       "the vertex shader '{}' must return a '@builtin(position)'", function.name);
  }
}

// Checks a parameter or the return type.
void Resolver::CheckInterface(Interface& side, const Type* type, const ast::Io* io, Span span) {
  side.count += type->Is(TypeKind::kStruct) ? type->AsStruct().members.size() : 1;
  if (side.count > limits::kParameters && !side.flawed) {
    diagnostics_.Error(span, "io-limit", "'{}' has more than {} {}, the limit", side.function.name,
                       limits::kParameters, side.is_input ? "inputs" : "outputs");
  }
  if (IsError(type) || side.count > limits::kParameters || diagnostics_.full()) {
    side.flawed = true;
  } else if (!type->Is(TypeKind::kStruct)) {
    CheckStageValue(side, type, io, span);
  } else if (const ast::Declaration* declared = type->AsStruct().declaration;
             declared != nullptr && facts_[declared->id].flawed) {
    side.flawed = true;
  } else {
    side.structure = span;
    steps_.Spend(type->AsStruct().members.size());
    for (const ast::StructMember& member : type->AsStruct().members) {
      CheckStageValue(side, member.type, member.io, member.span);
    }
    side.structure.reset();
  }
}

void Resolver::CheckStageValue(Interface& side, const Type* type, const ast::Io* io, Span span) {
  const Stage stage = side.function.stage;
  const std::string_view stage_name = ast::NameOf(ast::kStageNames, stage);
  const char* direction = side.is_input ? "input" : "output";
  const auto error = [&](const char* code, const char* format, auto... pieces) {
    side.flawed = true;
    Report report = diagnostics_.Error(span, code, format, pieces...);
    if (side.structure) {
      report.Note(*side.structure, "its structure is an {} of '{}'", direction, side.function.name);
    }
    return report;
  };

  if (io == nullptr) {
    if (type->Is(TypeKind::kStruct)) {
      error("invalid-io", "the structure of a shader {} cannot hold another structure", direction);
    } else {
      Report report =
          error("missing-attribute", "a shader {} needs '@location' or '@builtin'", direction);
      if (!side.is_input && !side.structure && type == ast::Shaped(TypeKind::kF32, 4)) {
        const uint32_t at = side.function.written_return_type->span.begin;
        report.Fix({at, at}, stage == Stage::kVertex ? "@builtin(position) " : "@location(0) ");
      }
    }
  } else if (io->color) {
    CheckColor(side, *io);
  } else if (io->builtin != BuiltinValue::kNone) {
    const BuiltinRule rule = RuleOf(io->builtin);
    const std::string_view name = NameOf(ast::kBuiltinValueNames, io->builtin);
    if (io->location) {
      error("invalid-io", "a shader {} cannot have both '@location' and '@builtin'", direction);
    } else if (((side.is_input ? rule.input_of : rule.output_of) & Only(stage)) == 0) {
      error("invalid-io", "'{}' is not an {} of a {} shader", name, direction, stage_name);
    } else if ((side.builtins & BitOf(io->builtin)) != 0) {
      error("duplicate-io", "'{}' is already an {} of '{}'", name, direction, side.function.name);
    }
    side.builtins |= BitOf(io->builtin);
  } else if (stage == Stage::kCompute) {
    error("invalid-io", "a compute shader has only '@builtin' inputs");
  } else if (io->blend_src && (side.is_input || stage != Stage::kFragment)) {
    error("invalid-io", "'@blend_src' is only for the outputs of a fragment shader");
  } else {
    const bool is_interpolated = side.is_input == (stage == Stage::kFragment);
    if (is_interpolated && type->IsInteger() && io->interpolation != ast::Interpolation::kFlat) {
      ReportUnflatInteger(side, *io);
    }
    // The outputs are one value or one structure, whose locations are known to differ.
    if (side.is_input) locations_.Push(io);
  }
}

}  // namespace umber::resolver
