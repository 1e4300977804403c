// SPDX-License-Identifier: Apache-2.0
//
// Function declarations: their signatures, bodies and summaries.

#include "src/resolver/resolver.h"

namespace umber::resolver {

void Resolver::ResolveFunction(ast::Function& function) {
  const uint32_t errors_elsewhere = diagnostics_.error_count();
  function_ = &function;
  outer_effects_ = 0;
  has_pointer_parameters_ = false;

  ResolveFunctionAttributes(function);
  const uint32_t errors_before = diagnostics_.error_count();
  for (const ast::Variable* parameter : function.parameters) ResolveParameter(Mutable(*parameter));
  ResolveReturnType(function);
  if (function.stage != Stage::kNone && diagnostics_.error_count() == errors_before) {
    CheckEntryPoint(function);
  }
  ResolveBody(function);

  function.summary.uses = uses_.Take(0);
  function.summary.calls = calls_.Take(0);
  function.summary.effects |= outer_effects_;
  facts_[function.id].outer_effects = outer_effects_;
  aliases_.EndFunction(function);
  shaders_.EndFunction(function);
  function_ = nullptr;
  const uint32_t errors = diagnostics_.error_count() - errors_elsewhere;
  facts_[function.id].flawed = errors != 0;
  errors_in_functions_ += errors;
}

void Resolver::ResolveParameter(ast::Variable& parameter) {
  const Type* type = ResolveType(*parameter.written_type);
  const Span span = parameter.written_type->span;
  if (type->Is(ast::TypeKind::kPointer)) {
    has_pointer_parameters_ = true;
    if (type->space != ast::AddressSpace::kFunction && type->space != ast::AddressSpace::kPrivate) {
      Require(Extension::kUnrestrictedPointerParameters, span, TextOf(span));
    }
  } else if (!type->IsHandle() &&
             !RequireConstructible(type, span, {"the parameter '{}'", parameter.name})) {
    type = ast::kErrorType;
  }
  parameter.type = type;
  parameter.io = ResolveFunctionIo(parameter.attributes, type, parameter.name, parameter.span);
}

void Resolver::ResolveReturnType(ast::Function& function) {
  function.return_type = ast::kVoidType;
  const Expression* written = function.written_return_type;
  if (written == nullptr) return;
  const Type* type = ResolveType(*written);
  if (!RequireConstructible(type, written->span, {"the result of '{}'", function.name})) {
    type = ast::kErrorType;
  }
  function.return_type = type;
  function.return_io = ResolveFunctionIo(function.return_attributes, type, {}, written->span);
}

// Of a parameter or, with no name, a return type.
const ast::Io* Resolver::ResolveFunctionIo(ast::Attributes attributes, const Type* type,
                                           std::string_view name, Span span) {
  if (attributes.empty()) return nullptr;
  if (function_->stage == Stage::kNone) {
    CheckAttributes(attributes, 0,
                    name.empty() ? "the return type of a function that is not an entry point"
                                 : "a parameter of a function that is not an entry point");
    return nullptr;
  }
  CheckAttributes(attributes, kIoAttributes, name.empty() ? "a return type" : "a parameter");
  return ResolveIo(attributes, type, name, span);
}

void Resolver::ResolveBody(const ast::Function& function) {
  locals_.Append(function.parameters);
  next_local_ = static_cast<uint32_t>(function.parameters.size());
  const uint8_t behaviors = ResolveStatements(*function.body);
  locals_.Clear();
  const Type* type = function.return_type;
  if ((behaviors & ast::kNext) == 0 || type == ast::kVoidType || IsError(type)) return;
  if (omits_statements_) return;
  diagnostics_.Error(Tail(function.body->span, 1), "missing-return",
                     "'{}' can reach its end without returning a value of type '{}'", function.name,
                     type);
}

}  // namespace umber::resolver
