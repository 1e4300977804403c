// SPDX-License-Identifier: Apache-2.0
//
// Types: expressions that denote one, and the rules of each type-generator.

#include <utility>

#include "src/base/inlining.h"
#include "src/base/limits.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::Denotes;
using ast::kErrorType;
using ast::TypeKind;

bool HasAtomics(ast::TexelFormat format) {
  using enum ast::TexelFormat;
  return format == kR32Uint || format == kR32Sint || format == kR64Uint;
}

bool NeedsTier1(ast::TexelFormat format) {
  constexpr bool kNeedsTier1[] = {
      false,
#define TEXEL_FORMAT(Name, name, channel, channels, tier1, ...) tier1,
#include "src/ast/types/texel_formats.def"
  };
  return kNeedsTier1[static_cast<size_t>(format)];
}

}  // namespace

// The type that a name such as `f32` or `vec2u` denotes with no check at all, or null.
UMBER_INLINE const ast::Type* Resolver::FindCommonType(const ast::Identifier& name) {
  if (name.kind != ast::ExpressionKind::kIdentifier || Lookup(name) != nullptr) return nullptr;
  const ast::Predeclared& predeclared = symbols_.PredeclaredOf(name.symbol);
  return predeclared.extension ? nullptr : predeclared.type;
}

const ast::Type* Resolver::ResolveType(const Expression& expression) {
  if (const ast::Identifier* name = AsName(expression))
    return ResolveTypeName(*name, Wanted::kType);
  ReportName(expression, Wanted::kType);
  return kErrorType;
}

// Most are a name that `FindCommonType` knows, or a vector of one.
UMBER_NOINLINE const ast::Type* Resolver::ResolveTypeName(const ast::Identifier& name,
                                                          Wanted wanted) {
  if (const Type* type = FindCommonType(name)) return Mutable(name).type = type;
  const auto* templated = name.If<ast::Templated>();
  if (templated != nullptr && templated->arguments.size() == 1 && Lookup(name) == nullptr) {
    const ast::Predeclared& generator = symbols_.PredeclaredOf(name.symbol);
    const auto* argument = templated->arguments[0]->If<ast::Identifier>();
    if (generator.denotes == Denotes::kVector && argument != nullptr) {
      if (const Type* component = FindCommonType(*argument);
          component != nullptr && component->IsScalar()) {
        Mutable(*argument).type = component;
        return Mutable(name).type = Shaped(component->scalar, generator.rows);
      }
    }
  }
  return ResolveOtherTypeName(name, wanted);
}

UMBER_NOINLINE const ast::Type* Resolver::ResolveOtherTypeName(const ast::Identifier& name,
                                                               Wanted wanted) {
  const Type* type = kErrorType;
  const ast::Declaration* declaration = Lookup(name);
  if (declaration == nullptr) {
    type = ResolvePredeclaredType(name, wanted);
  } else if (IsUnusable(*declaration)) {
    type = kErrorType;
  } else if (declaration->kind == ast::DeclarationKind::kStruct) {
    if (!RefuseTemplateList(name)) type = declaration->As<ast::StructDeclaration>().type;
  } else if (declaration->kind == ast::DeclarationKind::kAlias) {
    if (!RefuseTemplateList(name)) type = declaration->As<ast::Alias>().type;
  } else {
    ReportName(name, wanted);
  }
  return Mutable(name).type = type;
}

const ast::Type* Resolver::ResolvePredeclaredType(const ast::Identifier& name, Wanted wanted) {
  const ast::Predeclared& predeclared = symbols_.PredeclaredOf(name.symbol);
  switch (predeclared.denotes) {
    case Denotes::kType:
      if (predeclared.extension) Require(*predeclared.extension, name.span, predeclared.name);
      return RefuseTemplateList(name) ? kErrorType : predeclared.type;
    case Denotes::kVector:
    case Denotes::kMatrix: return ResolveShapedType(name, predeclared);
    case Denotes::kArray: return ResolveArrayType(name);
    case Denotes::kAtomic: return ResolveAtomicType(name);
    case Denotes::kPointer: return ResolvePointerType(name);
    case Denotes::kBuffer: return ResolveBufferType(name);
    case Denotes::kTexture: return ResolveTextureType(name, predeclared);
    case Denotes::kBindingArray: return ResolveBindingArrayType(name);
    case Denotes::kSubgroupMatrix:
      return ResolveSubgroupMatrixType(name, static_cast<ast::MatrixUse>(predeclared.value));
    case Denotes::kRayStruct:
      Require(Extension::kWgpuRayQuery, name.span, predeclared.name);
      if (RefuseTemplateList(name)) return kErrorType;
      return module_.types.Ray(static_cast<ast::RayStruct>(predeclared.value));
    case Denotes::kMatrixComponent:
    case Denotes::kMajorness:
    case Denotes::kConstant:
    case Denotes::kNothing:
    case Denotes::kAddressSpace:
    case Denotes::kAccess:
    case Denotes::kTexelFormat:
    case Denotes::kBuiltinFunction: break;
  }
  ReportName(name, wanted);
  return kErrorType;
}

// Empty if there are too few or too many. `example` is a template list that would do.
ast::Expressions Resolver::TemplateArguments(const ast::Identifier& name, size_t least, size_t most,
                                             const char* example) {
  const auto* templated = name.If<ast::Templated>();
  const size_t count = templated != nullptr ? templated->arguments.size() : 0;
  if (count >= least && count <= most) return templated->arguments;
  const std::string_view text = symbols_.TextOf(name.symbol);
  const size_t bound = count < least ? least : most;
  const char* side = count < least ? "at least " : "at most ";
  diagnostics_.Error(name.span, "template-arguments",
                     "'{}' takes {}{} template argument{}, as in '{}{}'", text,
                     least == most ? "" : side, bound, bound == 1 ? "" : "s", text, example);
  return {};
}

// Null after an error.
const ast::Predeclared* Resolver::ResolveEnumerant(const Expression& expression, Wanted wanted) {
  const ast::Identifier* name = AsName(expression);
  if (name != nullptr && Lookup(*name) == nullptr) {
    const ast::Predeclared& predeclared = symbols_.PredeclaredOf(name->symbol);
    const Denotes denotes = wanted == Wanted::kAddressSpace ? Denotes::kAddressSpace
                            : wanted == Wanted::kAccess     ? Denotes::kAccess
                                                            : Denotes::kTexelFormat;
    if (predeclared.denotes == denotes) return RefuseTemplateList(*name) ? nullptr : &predeclared;
  }
  ReportName(expression, wanted);
  return nullptr;
}

const ast::Type* Resolver::ResolveShapedType(const ast::Identifier& name,
                                             const ast::Predeclared& generator) {
  const ast::Expressions arguments = TemplateArguments(name, 1, 1, "<f32>");
  if (arguments.empty()) return kErrorType;
  const Type* component = ResolveType(*arguments[0]);
  const bool is_matrix = generator.denotes == Denotes::kMatrix;
  if (component->IsScalar() && (!is_matrix || component->IsFloat())) {
    return Shaped(component->scalar, generator.rows, generator.columns);
  }
  if (!IsError(component)) {
    diagnostics_.Error(arguments[0]->span, "invalid-component-type",
                       "the components of '{}' must be {}, not '{}'", generator.name,
                       is_matrix ? "'f32' or 'f16'" : "scalars", component);
  }
  return kErrorType;
}

// The count of an array or buffer: 0 if it is an override-expression, and nothing after an error.
std::optional<uint32_t> Resolver::ResolveCount(const Expression*& count, Role role) {
  const bool was_unevaluated = std::exchange(unevaluated_, false);
  count = RequireInteger(ResolveValue(count), role);
  count = RequireStage(count, ast::EvaluationStage::kOverride, role);
  unevaluated_ = was_unevaluated;
  if (IsError(count)) return std::nullopt;
  const ast::Value* value = ValueOf(count);
  if (value == nullptr) return 0;
  const int64_t number = value->lanes[0].AsInt();
  if (number > 0) return static_cast<uint32_t>(number);
  diagnostics_.Error(count->span, "invalid-count", "{} must be greater than 0, not {}", role,
                     number);
  return std::nullopt;
}

// An array element or structure member is a plain type with a creation-fixed footprint.
bool Resolver::CheckPart(const Type* type, Span span, const char* whole) {
  if (IsError(type)) return false;
  const char* fault = nullptr;
  if (!type->HasLanes() && !type->IsAggregate() && !type->Is(TypeKind::kAtomic) &&
      !type->Is(TypeKind::kSubgroupMatrix)) {
    fault = "is not a plain type";
  } else if (type->Has(ast::kRuntimeSized)) {
    fault = "has no fixed size";
  } else if (type->Has(ast::kOverrideSized)) {
    fault = "is sized by an override";
  } else {
    return true;
  }
  diagnostics_.Error(span, "invalid-component-type", "{} cannot hold '{}', which {}", whole, type,
                     fault);
  return false;
}

const ast::Type* Resolver::CheckTypeLimits(const Type* type, Span span) {
  if (type->depth > limits::kTypeDepth) {
    diagnostics_.Error(span, "type-depth-limit", "this type nests more than {} deep, the limit",
                       limits::kTypeDepth);
  } else if (type->size > limits::kTypeBytes) {
    diagnostics_.Error(span, "type-size-limit", "this type takes more than {} bytes, the limit",
                       limits::kTypeBytes);
  } else {
    return type;
  }
  return kErrorType;
}

const ast::Type* Resolver::ResolveArrayType(const ast::Identifier& name) {
  const auto arguments = MutableItems(TemplateArguments(name, 1, 2, "<f32, 4>"));
  if (arguments.empty()) return kErrorType;
  const Type* element = ResolveType(*arguments[0]);
  const bool element_is_valid = CheckPart(element, arguments[0]->span, "an array");
  std::optional<uint32_t> count = 0;
  if (arguments.size() == 2) count = ResolveCount(arguments[1], {"the element count of an array"});
  if (!element_is_valid || !count) return kErrorType;
  const Expression* override_count = arguments.size() == 2 && *count == 0 ? arguments[1] : nullptr;
  return CheckTypeLimits(module_.types.Array(element, *count, override_count), name.span);
}

const ast::Type* Resolver::ResolveBufferType(const ast::Identifier& name) {
  Require(Extension::kBufferView, name.span, "buffer");
  if (name.kind != ast::ExpressionKind::kTemplated) return module_.types.Buffer(0);
  const auto arguments = MutableItems(TemplateArguments(name, 1, 1, "<64>"));
  if (arguments.empty()) return kErrorType;
  const std::optional<uint32_t> bytes = ResolveCount(arguments[0], {"the size of a buffer"});
  if (!bytes) return kErrorType;
  const uint32_t unit = module_.enabled.Has(Extension::kF16) ? 2 : 4;
  if (*bytes % unit != 0) {
    diagnostics_.Error(arguments[0]->span, "invalid-count",
                       "the size of a buffer must be a multiple of {}, not {}", unit, *bytes);
    return kErrorType;
  }
  return module_.types.Buffer(*bytes, *bytes == 0 ? arguments[0] : nullptr);
}

const ast::Type* Resolver::ResolveAtomicType(const ast::Identifier& name) {
  const ast::Expressions arguments = TemplateArguments(name, 1, 1, "<u32>");
  if (arguments.empty()) return kErrorType;
  const Type* held = ResolveType(*arguments[0]);
  if (held == Shaped(TypeKind::kU32, 2)) {
    Require(Extension::kAtomicVec2uMinMax, name.span, "atomic<vec2u>");
  } else if (!held->IsScalar() || !held->IsInteger()) {
    if (!IsError(held)) {
      diagnostics_.Error(arguments[0]->span, "invalid-component-type",
                         "an atomic must hold 'i32' or 'u32', not '{}'", held);
    }
    return kErrorType;
  }
  return module_.types.Atomic(held);
}

const ast::Type* Resolver::ResolvePointerType(const ast::Identifier& name) {
  const ast::Expressions arguments = TemplateArguments(name, 2, 3, "<function, f32>");
  if (arguments.empty()) return kErrorType;
  const ast::AddressSpace space = ResolveAddressSpace(*arguments[0]);
  const Type* store_type = ResolveType(*arguments[1]);
  if (space == ast::AddressSpace::kNone) return kErrorType;
  const ast::Access access = ResolveAccess(space, arguments.size() == 3 ? arguments[2] : nullptr);
  if (store_type == ast::kRayQueryType) {
    diagnostics_.Error(
        name.span, "invalid-store-type",
        "a 'ray_query' stays in the function that declares it, so no type points to one");
    return kErrorType;
  }
  const bool may_be_view = module_.allowed.Has(Extension::kBufferView);
  if (!CheckStoreType(store_type, space, access, arguments[1]->span, may_be_view))
    return kErrorType;
  return module_.types.Pointer(space, store_type, access);
}

const ast::Type* Resolver::ResolveTextureType(const ast::Identifier& name,
                                              const ast::Predeclared& generator) {
  const ast::TextureKind kind = generator.texture;
  if (kind == ast::TextureKind::kStorage)
    return ResolveStorageTextureType(name, generator.dimension);
  if (kind != ast::TextureKind::kSampled && kind != ast::TextureKind::kMultisampled) {
    return RefuseTemplateList(name) ? kErrorType : module_.types.Texture(kind, generator.dimension);
  }
  const ast::Expressions arguments = TemplateArguments(name, 1, 1, "<f32>");
  if (arguments.empty()) return kErrorType;
  const Type* sampled = ResolveType(*arguments[0]);
  if (sampled == ast::kF32Type || sampled == ast::kI32Type || sampled == ast::kU32Type) {
    return module_.types.Texture(kind, generator.dimension, sampled);
  }
  if (!IsError(sampled)) {
    diagnostics_.Error(arguments[0]->span, "invalid-component-type",
                       "the sampled type of a texture must be 'f32', 'i32' or 'u32', not '{}'",
                       sampled);
  }
  return kErrorType;
}

const ast::Type* Resolver::ResolveStorageTextureType(const ast::Identifier& name,
                                                     ast::TextureDimension dimension) {
  const ast::Expressions arguments = TemplateArguments(name, 2, 2, "<rgba8unorm, write>");
  if (arguments.empty()) return kErrorType;
  const ast::Predeclared* format = ResolveEnumerant(*arguments[0], Wanted::kTexelFormat);
  // The access mode `atomic` has the name of the type-generator.
  const auto* mode = arguments[1]->If<ast::Identifier>();
  const bool is_atomic = mode != nullptr && Lookup(*mode) == nullptr &&
                         symbols_.PredeclaredOf(mode->symbol).denotes == Denotes::kAtomic;
  const ast::Predeclared* access = is_atomic ? &ast::FindPredeclared("read_write")
                                             : ResolveEnumerant(*arguments[1], Wanted::kAccess);
  if (format == nullptr || access == nullptr) return kErrorType;
  if (format->format == ast::TexelFormat::kR64Uint) {
    Require(Extension::kShaderInt64, arguments[0]->span, format->name);
  }
  if (is_atomic) {
    Require(Extension::kTextureAtomic, mode->span, "atomic");
    if (!HasAtomics(format->format)) {
      diagnostics_.Error(arguments[0]->span, "invalid-component-type",
                         "an atomic texture must be 'r32uint', 'r32sint' or 'r64uint', not '{}'",
                         format->name);
      return kErrorType;
    }
  }
  if (NeedsTier1(format->format)) {
    Require(Extension::kTextureFormatsTier1, arguments[0]->span, format->name);
  }
  if (CanRead(access->access)) {
    Require(Extension::kReadonlyAndReadwriteStorageTextures, arguments[1]->span, access->name);
  }
  return module_.types.StorageTexture(dimension, format->format, access->access, is_atomic);
}

void Resolver::ResolveAlias(ast::Alias& alias) {
  alias.type = ResolveType(*alias.written_type);
  if (uses_.empty() || !alias.type->Has(ast::kOverrideSized)) return;
  const List<ast::Use> uses = uses_.Take(0);
  aliased_counts_[alias.type] = uses;
}

// A variable uses the overrides that size its type, even through an alias. A function need not: it
// gets at such a type only by way of a variable.
void Resolver::AddUsesOfAliasedCount(const ast::ModuleVariable& variable) {
  if (const List<ast::Use>* uses = aliased_counts_.Find(variable.type)) {
    for (const ast::Use& use : *uses) AddUse(*use.variable, variable.written_type->span);
  }
}

}  // namespace umber::resolver
