// SPDX-License-Identifier: Apache-2.0
//
// Calls: of user-defined functions, builtin functions and value constructors.

#include "src/base/inlining.h"
#include "src/builtin/builtin.h"
#include "src/builtin/same_type.h"
#include "src/resolver/resolver.h"
#include "src/resolver/rules/builtin_calls.h"

namespace umber::resolver {
namespace {

using ast::Access;
using ast::Denotes;
using ast::EvaluationStage;
using ast::Op;
using ast::TypeKind;

// What a builtin function does to the memory that its first argument points to.
Access PointeeAccessOf(Op op) {
  if (op == Op::kAtomicLoad || op == Op::kWorkgroupUniformLoad) return Access::kRead;
  if (op == Op::kSubgroupMatrixLoad) return Access::kRead;
  if (op == Op::kAtomicStore || op == Op::kSubgroupMatrixStore) return Access::kWrite;
  return builtin::Has(op, builtin::kAtomic) ? Access::kReadWrite : Access::kNone;
}

// A pointer to a buffer of fixed size may be passed as one to a smaller or runtime-sized buffer.
bool IsBufferConversion(const ast::Type* from, const ast::Type* to) {
  if (!from->Is(TypeKind::kPointer) || !to->Is(TypeKind::kPointer)) return false;
  if (from->space != to->space || from->access != to->access) return false;
  if (!from->element->Is(TypeKind::kBuffer) || !to->element->Is(TypeKind::kBuffer)) return false;
  const uint32_t bytes = to->element->count;
  return to->element->Has(ast::kRuntimeSized) || (bytes != 0 && bytes < from->element->count);
}

// The type that all the arguments have, or null if they differ or there are none.
const ast::Type* SharedType(ast::Expressions arguments) {
  if (arguments.empty()) return nullptr;
  const ast::Type* type = arguments[0]->type;
  for (const ast::Expression* argument : arguments.subspan(1)) {
    if (argument->type != type) return nullptr;
  }
  return type;
}

// Whether they are several scalars and vectors that fill a vector with no conversion.
bool FillsVector(ast::Expressions arguments, const ast::Type* type) {
  if (!type->Is(TypeKind::kVector) || arguments.size() < 2) return false;
  uint32_t lanes = 0;
  for (const ast::Expression* argument : arguments) {
    if (argument->type->scalar != type->scalar || argument->type->columns != 1) return false;
    lanes += argument->type->rows;
  }
  return lanes == type->rows;
}

// Whether a bitcast keeps the shape, and goes from one concrete 32-bit number to another.
bool IsPlainBitcast(ast::Expressions arguments, const ast::Type* to) {
  constexpr uint32_t kScalars = builtin::SetOf(TypeKind::kI32, TypeKind::kU32, TypeKind::kF32);
  if (arguments.size() != 1) return false;
  const ast::Type* from = arguments[0]->type;
  return from->IsAmong(kScalars) && to->IsAmong(kScalars) && from->rows == to->rows &&
         from->columns == 1 && to->columns == 1;
}

}  // namespace

UMBER_NOINLINE const ast::Expression* Resolver::ResolveCallValue(ast::Call& call) {
  const Expression* result = ResolveCall(call);
  if (result->type != ast::kVoidType) return result;
  diagnostics_.Error(call.span, "no-value", "'{}' returns no value",
                     symbols_.TextOf(call.callee->symbol));
  return Fail(call);
}

const ast::Expression* Resolver::ResolveCall(ast::Call& call) {
  const ast::Identifier& callee = *call.callee;
  if (const ast::Declaration* declaration = Lookup(callee)) {
    if (declaration->kind == ast::DeclarationKind::kFunction) {
      return ResolveFunctionCall(call, declaration->As<ast::Function>());
    }
  } else {
    const ast::Predeclared& predeclared = symbols_.PredeclaredOf(callee.symbol);
    const Denotes denotes = predeclared.denotes;
    const bool is_templated = callee.kind == ast::ExpressionKind::kTemplated;
    if (denotes == Denotes::kBuiltinFunction) {
      call.op = predeclared.op;
      if (predeclared.extension == Extension::kSubgroupMatrix) return ResolveMatrixCall(call);
      return is_templated ? ResolveTemplatedBuiltinCall(call) : ResolveBuiltinCall(call);
    }
    const bool infers =
        denotes == Denotes::kVector || denotes == Denotes::kMatrix || denotes == Denotes::kArray;
    if (infers && !is_templated) return ResolveInferredConstructor(call, predeclared);
  }
  return ResolveConstructor(call);
}

bool Resolver::ResolveArguments(ast::Call& call) {
  bool is_valid = true;
  for (const Expression*& argument : MutableItems(call.arguments)) {
    argument = ResolveExpression(argument);
    if (argument->IsPlace()) {
      const bool loads = argument->type->Has(ast::kConstructible) || argument->type->IsHandle();
      argument = loads ? Load(argument) : ReportUnloadableArgument(call, *argument);
    }
    if (IsError(argument)) [[unlikely]]
      is_valid = false;
  }
  return is_valid;
}

// Most likely the author forgot the `&`.
const ast::Expression* Resolver::ReportUnloadableArgument(const ast::Call& call,
                                                          const Expression& place) {
  const bool takes_pointer = builtin::Has(call.op, builtin::kAtomic) && &place == call.arguments[0];
  if (place.type->Is(TypeKind::kAtomic) && !takes_pointer) return Load(&place);
  diagnostics_
      .Error(place.span, "not-constructible", "'{}' cannot be passed by value; did you mean '&{}'?",
             place.type, TextOf(place.span))
      .Fix({place.span.begin, place.span.begin}, "&");
  return Fail(place);
}

bool Resolver::CheckArgumentCount(const ast::Call& call, size_t expected) {
  if (call.arguments.size() == expected) return true;
  const std::string_view name = call.callee->kind == ast::ExpressionKind::kTemplated
                                    ? TextOf(call.callee->span)
                                    : symbols_.TextOf(call.callee->symbol);
  Report report =
      diagnostics_.Error(call.span, "argument-count", "'{}' takes {} argument{}, not {}", name,
                         expected, expected == 1 ? "" : "s", call.arguments.size());
  if (const ast::Declaration* declaration = call.callee->declaration) {
    report.Note(declaration->span, "'{}' is declared here", name);
  }
  return false;
}

// Faulty arguments leave the result its type, so that errors around the call are still found.
UMBER_NOINLINE const ast::Expression* Resolver::ResolveFunctionCall(ast::Call& call,
                                                                    const ast::Function& callee) {
  bool is_valid = ResolveArguments(call);
  if (IsUnusable(callee) || RefuseTemplateList(*call.callee)) return Fail(call);
  if (callee.stage != Stage::kNone) {
    diagnostics_
        .Error(call.callee->span, "entry-point-called", "the entry point '{}' cannot be called",
               callee.name)
        .Note(callee.span, "move its body to a function that both can call");
    return Fail(call);
  }
  AddCall(callee, call.callee->span);
  call.type = callee.return_type;
  if (!CheckArgumentCount(call, callee.parameters.size())) return &call;

  bool has_pointers = false;
  call.effects = callee.summary.effects;
  for (size_t i = 0; i < callee.parameters.size(); ++i) {
    const ast::Variable& parameter = *callee.parameters[i];
    const Expression*& argument = Mutable(call.arguments[i]);
    if (argument->type != parameter.type && !IsBufferConversion(argument->type, parameter.type)) {
      argument = Coerce(argument, parameter.type, {"the argument for '{}'", parameter.name});
    }
    is_valid &= !IsError(argument);
    has_pointers |= parameter.type->Is(TypeKind::kPointer);
    call.effects |= argument->effects;
  }
  if (function_ == nullptr) return &call;
  outer_effects_ |= facts_[callee.id].outer_effects;
  function_->summary.discards |= callee.summary.discards;
  if (has_pointers && is_valid) PassPointers(call);
  return &call;
}

void Resolver::PassPointers(const ast::Call& call) {
  const ast::Function& callee = CalleeOf(call);
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Expression* argument = call.arguments[i];
    if (!argument->type->Is(TypeKind::kPointer)) continue;
    if (!module_.allowed.Has(Extension::kUnrestrictedPointerParameters) &&
        !aliases_.OriginOf(argument).whole) {
      Require(Extension::kUnrestrictedPointerParameters, argument->span, TextOf(argument->span));
    }
    RecordAccess(argument, argument->type->space, callee.parameters[i]->pointee_access);
  }
  aliases_.CheckCall(call);
}

UMBER_NOINLINE const ast::Expression* Resolver::ResolveBuiltinCall(ast::Call& call) {
  if (!ResolveArguments(call)) return Fail(call);
  if (const Type* type = SharedType(call.arguments)) {
    if (const Type* result = builtin::SameTypeResult(call.op, type, call.arguments.size())) {
      return FinishOperation(call, result, call.arguments);
    }
  }
  if (call.op == Op::kSubgroupBallot && call.arguments.empty()) CompleteBallot(call);
  return ApplyBuiltin(call, nullptr);
}

UMBER_NOINLINE const ast::Expression* Resolver::ResolveTemplatedBuiltinCall(ast::Call& call) {
  const bool takes_type =
      call.op == Op::kBitcast || call.op == Op::kBufferView || call.op == Op::kBufferArrayView;
  ast::Expressions written;
  if (takes_type || !RefuseTemplateList(*call.callee)) {
    written = TemplateArguments(*call.callee, 1, 1, "<u32>");
  }
  const Type* template_argument = written.empty() ? ast::kErrorType : ResolveType(*written[0]);
  if (!ResolveArguments(call) || IsError(template_argument)) return Fail(call);
  if (call.op != Op::kBitcast || !IsPlainBitcast(call.arguments, template_argument))
    return ApplyBuiltin(call, template_argument);
  call.type = template_argument;
  return ApplyBitcast(call);
}

const ast::Expression* Resolver::ApplyBuiltin(ast::Call& call, const Type* template_argument) {
  const Op op = call.op;
  builtin::Overload overload;
  if (!matcher_.Function(op, template_argument, call.arguments, call.span, overload) ||
      !ConvertArguments(call, overload) || !CheckBuiltinCall(call, module_, diagnostics_)) {
    return Fail(call);
  }
  if (op == Op::kBitcast) return ApplyBitcast(call);
  if (builtin::Has(op, builtin::kConst)) return FinishOperation(call, call.type, call.arguments);

  if (call.type->Is(TypeKind::kPointer)) {
    const Type* view = call.type;
    if (!CheckStoreType(view->element, view->space, view->access, call.callee->span, true)) {
      return Fail(call);
    }
  }
  call.effects = builtin::EffectsOf(op);
  if (function_ != nullptr) {
    outer_effects_ |= call.effects;
    shaders_.AddOperation(op, call.callee->span);
    if (const Access access = PointeeAccessOf(op); access != Access::kNone) {
      RecordAccess(call.arguments[0], call.arguments[0]->type->space, access);
    }
  }
  return FinishOperation(call, call.type, call.arguments, EvaluationStage::kRuntime);
}

bool Resolver::ConvertArguments(ast::Call& call, const builtin::Overload& overload) {
  call.op = overload.op;
  call.type = overload.result;
  bool is_valid = true;
  const Type* const* parameter = overload.parameters;
  for (const Expression*& argument : MutableItems(call.arguments)) {
    argument = Convert(argument, *parameter++);
    if (IsError(argument)) [[unlikely]]
      is_valid = false;
  }
  return is_valid;
}

UMBER_NOINLINE const ast::Expression* Resolver::ResolveInferredConstructor(
    ast::Call& call, const ast::Predeclared& generator) {
  if (!ResolveArguments(call)) return Fail(call);
  if (generator.denotes == Denotes::kArray) {
    const Type* element = matcher_.InferElement(call.arguments, call.span, conversions_);
    if (element == nullptr ||
        !RequireConstructible(element, call.arguments[0]->span, {"an array element"})) {
      return Fail(call);
    }
    const auto count = static_cast<uint32_t>(call.arguments.size());
    const Type* type = CheckTypeLimits(module_.types.Array(element, count), call.callee->span);
    Mutable(*call.callee).type = type;
    return IsError(type) ? Fail(call) : ConstructAggregate(call, type);
  }
  builtin::Overload overload;
  if (!matcher_.InferredConstructor(generator.rows, generator.columns, call.arguments, call.span,
                                    overload) ||
      !ConvertArguments(call, overload)) {
    return Fail(call);
  }
  Mutable(*call.callee).type = call.type;
  return FinishOperation(call, call.type, call.arguments);
}

UMBER_NOINLINE const ast::Expression* Resolver::ResolveConstructor(ast::Call& call) {
  const Type* type = ResolveTypeName(*call.callee, Wanted::kCallee);
  if (!ResolveArguments(call) || IsError(type)) return Fail(call);
  // The two commonest forms convert no argument, and so need no `Overload`.
  if (type->IsScalar() && call.arguments.size() == 1 && call.arguments[0]->type->IsScalar()) {
    call.op = Op::kConvert;
  } else if (FillsVector(call.arguments, type)) {
    call.op = Op::kConstruct;
  } else {
    return Construct(call, type);
  }
  return FinishOperation(call, type, call.arguments);
}

UMBER_NOINLINE const ast::Expression* Resolver::Construct(ast::Call& call, const Type* type) {
  if (!RequireConstructible(type, call.callee->span, {"a constructed value"})) return Fail(call);
  if (type->Has(ast::kHasSubgroupMatrix)) return ConstructSubgroupMatrix(call, type);
  if (type->IsAggregate()) return ConstructAggregate(call, type);
  builtin::Overload overload;
  if (!matcher_.Constructor(type, call.arguments, call.span, overload) ||
      !ConvertArguments(call, overload)) {
    return Fail(call);
  }
  return FinishOperation(call, type, call.arguments);
}

const ast::Expression* Resolver::ConstructAggregate(ast::Call& call, const Type* type) {
  call.op = Op::kConstruct;
  if (call.arguments.empty()) return FinishOperation(call, type, call.arguments);
  const bool is_array = type->Is(TypeKind::kArray);
  if (!CheckArgumentCount(call, is_array ? type->count : type->AsStruct().members.size())) {
    return Fail(call);
  }
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Expression*& argument = Mutable(call.arguments[i]);
    if (is_array) {
      argument = Coerce(argument, type->element, {"an element of this array"});
    } else {
      const ast::StructMember& member = type->AsStruct().members[i];
      argument = Coerce(argument, member.type, {"the value for the member '{}'", member.name});
    }
  }
  return FinishOperation(call, type, call.arguments);
}

}  // namespace umber::resolver
