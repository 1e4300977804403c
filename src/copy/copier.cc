// SPDX-License-Identifier: Apache-2.0
//
// Copies directives, declarations, expressions and their names. Parts are copied in source order,
// because the order in which names are met decides the order of resolution.
#include "src/copy/copier.h"

#include <charconv>
#include <cstddef>
#include <iterator>

namespace umber::copy {

using ast::DeclarationKind;
using ast::ExpressionKind;
using ast::Symbol;

Copier::Copier(const ast::Module& from, ast::Builder& to, uint32_t offset)
    : from_(from),
      to_(to),
      arena_(to.arena()),
      statements_(arena_),
      attributes_(arena_),
      parameters_(arena_),
      members_(arena_),
      offset_(offset),
      symbols_(arena_.NewArray<Symbols>(from.symbols->size())),
      locals_(arena_),
      reserved_by_(arena_) {}

void Copier::CopyModule() {
  CopyDirectives();
  for (const ast::Declaration* declaration : from_.declarations) CopyDeclaration(*declaration);
}

void Copier::CopyDirectives() {
  for (size_t i = 0; i < std::size(ast::kExtensionNames); ++i) {
    const auto extension = static_cast<Extension>(i);
    if (from_.enabled.Has(extension)) to_.module().enabled.Add(extension);
    if (from_.required.Has(extension)) to_.module().required.Add(extension);
  }
  for (const ast::DiagnosticControl& control : from_.diagnostic_controls) {
    to_.AddControl(CopyControl(control));
  }
}

ast::DiagnosticControl Copier::CopyControl(ast::DiagnosticControl control) {
  control.rule_prefix = arena_.Concatenate({control.rule_prefix});
  control.rule_name = arena_.Concatenate({control.rule_name});
  control.span = At(control.span);
  return control;
}

ast::Attributes Copier::AttributesOf(const ast::Attributes& attributes) {
  const size_t mark = attributes_.size();
  CopyAttributes(attributes);
  return attributes_.size() == mark ? ast::Attributes() : attributes_.Take(mark);
}

void Copier::CopyAttributes(const ast::Attributes& attributes) {
  for (const ast::Attribute& attribute : attributes) CopyAttribute(attribute);
}

void Copier::CopyAttribute(const ast::Attribute& attribute) {
  ast::Attribute copy = attribute;
  copy.span = At(attribute.span);
  copy.arguments = Copy(attribute.arguments);
  if (attribute.control != nullptr) {
    copy.control = arena_.New<ast::DiagnosticControl>(CopyControl(*attribute.control));
  }
  attributes_.Push(copy);
}

void Copier::CopyDeclaration(const ast::Declaration& declaration) {
  switch (const DeclarationKind kind = declaration.kind) {
    case DeclarationKind::kFunction: return to_.Add(*CopyFunction(declaration.As<ast::Function>()));
    case DeclarationKind::kStruct: {
      auto* structure = NewLike<ast::StructDeclaration>(declaration, kind);
      CopyMembers(declaration.As<ast::StructDeclaration>());
      structure->members = members_.Take(0);
      return to_.Add(*structure);
    }
    case DeclarationKind::kAlias: {
      auto* alias = NewLike<ast::Alias>(declaration, kind);
      alias->written_type = Copy(declaration.As<ast::Alias>().written_type);
      return to_.Add(*alias);
    }
    case DeclarationKind::kConstAssert: {
      auto* assertion = NewLike<ast::ModuleAssert>(declaration, kind);
      assertion->condition = Copy(declaration.As<ast::ModuleAssert>().condition);
      return to_.Add(*assertion);
    }
    default: {
      auto* variable = CopyVariable<ast::ModuleVariable>(declaration.As<ast::Variable>());
      variable->split_from = declaration.As<ast::ModuleVariable>().split_from;
      return to_.Add(*variable);
    }
  }
}

template <typename Node>
Node* Copier::CopyVariable(const ast::Variable& variable) {
  Node* copy = NewLike<Node>(variable, variable.kind);
  copy->attributes = AttributesOf(variable.attributes);
  copy->written_space = Copy(variable.written_space);
  copy->written_access = Copy(variable.written_access);
  copy->written_type = Copy(variable.written_type);
  copy->initializer = Copy(variable.initializer);
  return copy;
}

ast::Variable* Copier::CopyLocal(const ast::Variable& variable) {
  auto* copy = CopyVariable<ast::Variable>(variable);
  locals_.GrowTo(variable.id) = {&variable, copy};
  return copy;
}

void Copier::CopyMembers(const ast::StructDeclaration& structure) {
  for (const ast::MemberDeclaration& member : structure.members) CopyMember(member);
}

void Copier::CopyMember(const ast::MemberDeclaration& member, Symbol name) {
  if (name == Symbol::kNone) name = SameSpelling(member.symbol);
  members_.Push({.name = to_.symbols().TextOf(name),
                 .symbol = name,
                 .span = At(member.span),
                 .attributes = AttributesOf(member.attributes),
                 .written_type = Copy(member.written_type),
                 .whole = At(member.whole)});
}

void Copier::CopyParameters(const ast::Function& function) {
  for (const ast::Variable* parameter : function.parameters) CopyParameter(*parameter);
}

void Copier::CopyParameter(const ast::Variable& parameter) {
  parameters_.Push(CopyLocal(parameter));
}

ast::Function* Copier::CopyFunction(const ast::Function& function) {
  ReserveNewNames(function);
  auto* copy = NewLike<ast::Function>(function, function.kind);
  copy->attributes = AttributesOf(function.attributes);
  parameters_.Clear();
  CopyParameters(function);
  copy->return_attributes = AttributesOf(function.return_attributes);
  copy->written_return_type = Copy(function.written_return_type);
  const size_t scope = to_.OpenFunction(*copy, parameters_.list());
  to_.CloseFunction(*copy, scope, CopyInThisScope(*function.body));
  return copy;
}

ast::Expressions Copier::Copy(ast::Expressions expressions) {
  const auto** copies = arena_.Uninitialized<const ast::Expression*>(expressions.size());
  for (size_t i = 0; i < expressions.size(); ++i) copies[i] = Copy(expressions[i]);
  return {copies, expressions.size()};
}

const ast::Expression* Copier::CopyExpression(const ast::Expression& written) {
  ast::Expression* copy = CopyNode(written);
  copy->parenthesized = written.parenthesized;
  return copy;
}

ast::Expression* Copier::CopyNode(const ast::Expression& written) {
  const Span span = At(written.span);
  switch (written.kind) {
    case ExpressionKind::kConstant: {
      const auto& literal = written.As<ast::Literal>();
      const ast::Value& value = *literal.written_value;
      return to_.NewLiteral(span, ast::Splat(arena_, value.type, value.lanes[0]),
                            arena_.Concatenate({literal.spelling}));
    }
    case ExpressionKind::kIdentifier:
    case ExpressionKind::kTemplated: return CopyName(written.As<ast::Identifier>());
    case ExpressionKind::kUnary:
      return to_.NewUnary(span, written.op, Copy(written.As<ast::Unary>().operand));
    case ExpressionKind::kBinary: {
      const ast::Expression* left = Copy(written.As<ast::Binary>().left);
      return to_.NewBinary(span, written.op, left, Copy(written.As<ast::Binary>().right));
    }
    case ExpressionKind::kIndex: {
      const ast::Expression* object = Copy(written.As<ast::Index>().object);
      return to_.NewIndex(span, object, Copy(written.As<ast::Index>().index));
    }
    case ExpressionKind::kMember: {
      const ast::Expression* object = Copy(written.As<ast::Member>().object);
      return to_.NewMember(span, object, SameSpelling(written.As<ast::Member>().symbol));
    }
    case ExpressionKind::kCall: {
      const ast::Identifier* callee = ast::AsName(*Copy(written.As<ast::Call>().callee));
      if (callee == nullptr) arena_.InternalError("a callee is not a name");
      return to_.NewCall(span, callee, Copy(written.As<ast::Call>().arguments));
    }
    default: arena_.InternalError("a lowered expression is in a source tree");
  }
}

ast::Identifier* Copier::CopyName(const ast::Identifier& name) {
  const ast::Declaration* original = name.declaration;
  const bool is_free = original == nullptr || original->module_scope;
  const bool is_copied =
      !is_free && original->id < locals_.size() && locals_[original->id].original == original;
  const ast::Declaration* local = is_copied ? locals_[original->id].copy : nullptr;
  Symbol symbol = is_copied ? local->symbol
                  : is_free ? ModuleSymbol(name.symbol)
                            : SameSpelling(name.symbol);
  if (!is_free && !is_copied && to_.FindLocal(symbol) == nullptr)
    symbol = ModuleSymbol(name.symbol);
  const auto* templated = name.If<ast::Templated>();
  ast::Identifier* copy = templated != nullptr
                              ? to_.NewTemplated(At(name.span), symbol, Copy(templated->arguments))
                              : to_.NewName(At(name.span), symbol);
  if (copy->declaration != local && (is_free || is_copied)) [[unlikely]] {
    Report report = to_.diagnostics().Error(copy->span, "name-capture",
                                            "in the new code, '{}' no longer means what it did",
                                            from_.symbols->TextOf(name.symbol));
    if (copy->declaration != nullptr) report.Note(copy->declaration->span, "this now hides it");
  }
  return copy;
}

Symbol Copier::SameSpelling(Symbol symbol) {
  Symbol& known = symbols_[IndexOf(symbol)].same_spelling;
  if (known == Symbol::kNone) known = to_.Intern(from_.symbols->TextOf(symbol));
  return known;
}

Symbol Copier::ModuleSymbol(Symbol symbol) {
  Symbol& known = symbols_[IndexOf(symbol)].module_name;
  if (known == Symbol::kNone) known = to_.Intern(ModuleName(symbol));
  return known;
}

// Keeps the function's locals from the new names of what it uses. The old names need no such care,
// as the author has already placed the locals so that they do not hide them.
void Copier::ReserveNewNames(const ast::Function& function) {
  function_ = &function;
  for (const ast::Identifier* name : from_.free_names[function.id]) {
    const Symbol symbol = ModuleSymbol(name->symbol);
    if (to_.symbols().TextOf(symbol) != from_.symbols->TextOf(name->symbol)) {
      reserved_by_.GrowTo(IndexOf(symbol)) = &function;
    }
  }
}

Symbol Copier::NameOf(const ast::Declaration& declaration) {
  if (declaration.kind == DeclarationKind::kConstAssert) return Symbol::kNone;
  if (declaration.module_scope) return ModuleSymbol(declaration.symbol);
  const std::string_view name = LocalName(declaration.As<ast::Variable>());
  const Symbol symbol =
      name == declaration.name ? SameSpelling(declaration.symbol) : to_.Intern(name);
  if (IndexOf(symbol) >= reserved_by_.size() || reserved_by_[IndexOf(symbol)] != function_) {
    return symbol;
  }
  for (;;) {
    char digits[16];
    const char* end = std::to_chars(digits, std::end(digits), ++fresh_names_).ptr;
    const std::string_view fresh = arena_.Concatenate({name, "_", std::string_view(digits, end)});
    if (from_.symbols->Find(fresh) == Symbol::kNone && to_.symbols().Find(fresh) == Symbol::kNone) {
      return to_.Intern(fresh);
    }
  }
}

}  // namespace umber::copy
