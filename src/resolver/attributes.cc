// SPDX-License-Identifier: Apache-2.0
//
// Attributes: where each may stand, their integer values, and those of functions.

#include <bit>

#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::AttributeKind;
using ast::EvaluationStage;

std::string_view NameOfAttribute(const ast::Attribute& attribute) {
  return NameOf(ast::kAttributeNames, attribute.kind);
}

Role ValueOfAttribute(const ast::Attribute& attribute) {
  return {"the value of '@{}'", NameOfAttribute(attribute)};
}

// Where the attribute does belong.
const char* HomeOf(AttributeKind kind) {
  switch (kind) {
    case AttributeKind::kAlign:
    case AttributeKind::kBlendSrc:
    case AttributeKind::kSize: return "a structure member";
    case AttributeKind::kBinding:
    case AttributeKind::kGroup: return "a uniform buffer, storage buffer, texture or sampler";
    case AttributeKind::kBuiltin:
    case AttributeKind::kInterpolate:
    case AttributeKind::kInvariant:
    case AttributeKind::kLocation: return "an input or output of an entry point";
    case AttributeKind::kCompute:
    case AttributeKind::kFragment:
    case AttributeKind::kVertex: return "a function";
    case AttributeKind::kColor: return "an input of a fragment shader";
    case AttributeKind::kEarlyDepthTest: return "a '@fragment' function";
    case AttributeKind::kConst: return "a builtin function";
    case AttributeKind::kDiagnostic: return "a function, a block or a control flow statement";
    case AttributeKind::kId: return "an 'override'";
    case AttributeKind::kMustUse: return "a function that returns a value";
    case AttributeKind::kSubgroupSize:
    case AttributeKind::kWorkgroupSize: break;
  }
  return "a '@compute' function";
}

Stage StageOf(AttributeKind kind) {
  switch (kind) {
    case AttributeKind::kVertex: return Stage::kVertex;
    case AttributeKind::kFragment: return Stage::kFragment;
    case AttributeKind::kCompute: return Stage::kCompute;
    default: return Stage::kNone;
  }
}

}  // namespace

// Reports those that are not in `allowed`, or that repeat.
void Resolver::CheckAttributes(ast::Attributes attributes, uint32_t allowed, const char* place) {
  const uint32_t scope = NewScope();
  uint32_t seen = 0;
  for (const ast::Attribute& attribute : attributes) {
    const uint32_t bit = AttributeSet(attribute.kind);
    if ((allowed & bit) == 0) {
      diagnostics_.Error(attribute.span, "misplaced-attribute", "'@{}' belongs on {}, not on {}",
                         NameOfAttribute(attribute), HomeOf(attribute.kind), place);
    } else if (attribute.kind == AttributeKind::kDiagnostic) {
      CheckFilter(*attribute.control, scope);
    } else if ((seen & bit) != 0) {
      diagnostics_
          .Error(attribute.span, "duplicate-attribute", "'@{}' is given twice",
                 NameOfAttribute(attribute))
          .Fix(attribute.span, "");
    }
    seen |= bit;
  }
}

// A directive may be repeated, but an attribute may not.
void Resolver::CheckFilter(const ast::DiagnosticControl& control, uint32_t scope) {
  const ast::DiagnosticControl*& earlier =
      filters_[{scope, control.rule_prefix, control.rule_name}];
  if (earlier == nullptr) {
    earlier = &control;
  } else if (scope != kDirectiveScope || earlier->severity != control.severity) {
    diagnostics_
        .Error(control.span, "conflicting-filters", "'{}' already has a severity here",
               control.rule_name)
        .Note(earlier->span, "it is first given here");
  }
}

// The one argument, a const-expression from `least` to `most`. Nothing after an error.
std::optional<uint32_t> Resolver::ResolveAttributeValue(const ast::Attribute& attribute,
                                                        uint32_t least, uint32_t most) {
  const Expression*& argument = Mutable(attribute.arguments[0]);
  argument = RequireInteger(ResolveValue(argument), ValueOfAttribute(attribute));
  argument = RequireStage(argument, EvaluationStage::kConst, ValueOfAttribute(attribute));
  if (IsError(argument)) return std::nullopt;
  const int64_t value = ValueOf(argument)->lanes[0].AsInt();
  if (value >= least && value <= most) return static_cast<uint32_t>(value);
  diagnostics_.Error(argument->span, "invalid-attribute-value", "{} must be at {} {}, not {}",
                     ValueOfAttribute(attribute), value < least ? "least" : "most",
                     value < least ? least : most, value);
  return std::nullopt;
}

void Resolver::ResolveFunctionAttributes(ast::Function& function) {
  const ast::Attribute* stage = nullptr;
  for (const ast::Attribute& attribute : function.attributes) {
    if (StageOf(attribute.kind) == Stage::kNone) continue;
    if (stage == nullptr) {
      stage = &attribute;
      function.stage = StageOf(attribute.kind);
    } else if (stage->kind != attribute.kind) {
      diagnostics_.Error(attribute.span, "duplicate-attribute",
                         "a function has one stage, and '{}' is already '@{}'", function.name,
                         NameOfAttribute(*stage));
    }
  }

  const bool is_compute = function.stage == Stage::kCompute;
  const bool has_result = function.written_return_type != nullptr;
  uint32_t allowed = AttributeSet(AttributeKind::kVertex, AttributeKind::kFragment,
                                  AttributeKind::kCompute, AttributeKind::kDiagnostic);
  if (has_result) allowed |= AttributeSet(AttributeKind::kMustUse);
  if (is_compute)
    allowed |= AttributeSet(AttributeKind::kWorkgroupSize, AttributeKind::kSubgroupSize);
  if (function.stage == Stage::kFragment) allowed |= AttributeSet(AttributeKind::kEarlyDepthTest);
  CheckAttributes(function.attributes, allowed, "this function");

  for (const ast::Attribute& attribute : function.attributes) {
    if ((allowed & AttributeSet(attribute.kind)) == 0) continue;
    if (attribute.kind == AttributeKind::kMustUse) function.must_use = true;
    if (attribute.kind == AttributeKind::kWorkgroupSize) ResolveWorkgroupSize(attribute, function);
    if (attribute.kind == AttributeKind::kSubgroupSize) ResolveSubgroupSize(attribute, function);
    if (attribute.kind == AttributeKind::kEarlyDepthTest)
      ResolveEarlyDepthTest(attribute, function);
  }
  if (is_compute && function.workgroup_size[0] == nullptr) {
    diagnostics_
        .Error(stage->span, "missing-attribute", "the compute shader '{}' needs '@workgroup_size'",
               function.name)
        .Fix({stage->span.end, stage->span.end}, " @workgroup_size(1)");
  }
}

void Resolver::ResolveWorkgroupSize(const ast::Attribute& attribute, ast::Function& function) {
  const Role role = {"a workgroup size"};
  const std::span<const Expression*> sizes = MutableItems(attribute.arguments);
  const Type* type = ast::kAbstractIntType;
  for (const Expression*& size : sizes) {
    size = RequireStage(ResolveValue(size), EvaluationStage::kOverride, role);
    type = CommonIntegerType(type, size, role);
  }
  type = builtin::Concretize(module_.types, type);
  for (size_t i = 0; i < sizes.size(); ++i) {
    const Expression* size = function.workgroup_size[i] = sizes[i] = Coerce(sizes[i], type, role);
    const ast::Value* value = IsError(size) ? nullptr : ValueOf(size);
    if (value != nullptr && value->lanes[0].AsInt() < 1) {
      diagnostics_.Error(size->span, "invalid-attribute-value", "{} must be at least 1, not {}",
                         role, value->lanes[0].AsInt());
    }
  }
}

void Resolver::ResolveSubgroupSize(const ast::Attribute& attribute, ast::Function& function) {
  Require(Extension::kSubgroupSizeControl, attribute.span, "@subgroup_size");
  const Role role = ValueOfAttribute(attribute);
  const Expression*& size = Mutable(attribute.arguments[0]);
  size = RequireStage(RequireInteger(ResolveValue(size), role), EvaluationStage::kOverride, role);
  function.subgroup_size = size;
  if (IsError(size) || ValueOf(size) == nullptr) return;
  const ast::Lane value = ValueOf(size)->lanes[0];
  if (!std::has_single_bit(value.bits)) {
    diagnostics_.Error(size->span, "invalid-attribute-value", "{} must be a power of 2, not {}",
                       role, value.AsInt());
  }
}

}  // namespace umber::resolver
