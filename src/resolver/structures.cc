// SPDX-License-Identifier: Apache-2.0
//
// Structure types: their members, layout attributes and member lookup.

#include <algorithm>
#include <bit>

#include "src/base/inlining.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {

using ast::AttributeKind;

void Resolver::ResolveStruct(ast::StructDeclaration& declaration) {
  const uint32_t errors_before = diagnostics_.error_count();
  const size_t count = declaration.members.size();
  ast::StructMember* members = arena_.Uninitialized<ast::StructMember>(count);
  bool has_error_member = false;
  bool has_io = false;
  for (size_t i = 0; i < count; ++i) {
    new (&members[i])
        ast::StructMember(ResolveStructMember(declaration.members[i], i + 1 == count));
    has_error_member |= IsError(members[i].type);
    has_io |= members[i].io != nullptr;
  }
  ast::Struct* type = module_.types.NewStruct(declaration.name, {members, count});
  type->declaration = &declaration;
  // The other members stay usable, and no rule holds the faulty one against the structure.
  if (has_error_member) {
    type->flags = ast::kConstructible | ast::kHostShareable;
    // Like any other type it is never empty, so that a rule can divide by its size.
    type->size = std::max<uint64_t>(type->size, type->align);
  }
  IndexMembers(*type);
  if (has_io && diagnostics_.error_count() == errors_before) CheckStructIo(*type);
  facts_[declaration.id].flawed = has_error_member || diagnostics_.error_count() != errors_before;
  declaration.type = CheckTypeLimits(type, declaration.span);
}

ast::StructMember Resolver::ResolveStructMember(const ast::MemberDeclaration& declaration,
                                                bool is_last) {
  const Type* type = ResolveType(*declaration.written_type);
  const Span type_span = declaration.written_type->span;
  if (type->Is(ast::TypeKind::kArray) && type->Has(ast::kRuntimeSized)) {
    if (!is_last) {
      diagnostics_.Error(type_span, "invalid-component-type",
                         "only the last member of a structure can be a runtime-sized array");
      type = ast::kErrorType;
    }
  } else if (!CheckPart(type, type_span, "a structure")) {
    type = ast::kErrorType;
  }

  ast::StructMember member = {.name = declaration.name,
                              .symbol = declaration.symbol,
                              .type = type,
                              .span = declaration.span};
  if (declaration.attributes.empty()) return member;
  constexpr uint32_t kLayout = AttributeSet(AttributeKind::kAlign, AttributeKind::kSize);
  CheckAttributes(declaration.attributes,
                  kLayout | kIoAttributes | AttributeSet(AttributeKind::kBlendSrc),
                  "a structure member");
  for (const ast::Attribute& attribute : declaration.attributes) {
    if ((kLayout & AttributeSet(attribute.kind)) != 0) ResolveLayoutAttribute(attribute, member);
  }
  member.io = ResolveIo(declaration.attributes, type, member.name, member.span);
  return member;
}

void Resolver::ResolveLayoutAttribute(const ast::Attribute& attribute, ast::StructMember& member) {
  const std::optional<uint32_t> value = ResolveAttributeValue(attribute, 1);
  const Type* type = member.type;
  if (!value || IsError(type)) return;
  const Span span = attribute.arguments[0]->span;
  if (attribute.kind == AttributeKind::kAlign) {
    if (!std::has_single_bit(*value)) {
      diagnostics_.Error(span, "invalid-attribute-value",
                         "the value of '@align' must be a power of 2, not {}", *value);
    } else if (*value < type->align) {
      diagnostics_.Error(span, "invalid-layout",
                         "'@align({})' is less than {}, the alignment of '{}'", *value, type->align,
                         type);
    } else {
      member.align = *value;
    }
  } else if (type->Has(ast::kRuntimeSized)) {
    diagnostics_.Error(attribute.span, "invalid-layout",
                       "'@size' cannot be applied to a runtime-sized array");
  } else if (*value < type->size) {
    diagnostics_.Error(span, "invalid-layout", "'@size({})' is less than {}, the size of '{}'",
                       *value, type->size, type);
  } else {
    member.size = *value;
  }
}

// Readies the structure for `FindMember`, and reports members that share a name.
void Resolver::IndexMembers(const ast::Struct& type) {
  const bool hashed = type.members.size() > kScannedMembers;
  uint64_t maybe_seen = 0;
  for (uint32_t i = 0; i < type.members.size(); ++i) {
    const ast::StructMember& member = type.members[i];
    const ast::StructMember* first = &member;
    const uint64_t bit = uint64_t{1} << IndexOf(member.symbol) % 64;
    if (hashed) {
      uint32_t& position = member_indices_[{type.id, IndexOf(member.symbol)}];
      if (position == 0) position = i + 1;
      first = &type.members[position - 1];
    } else if ((maybe_seen & bit) != 0) {
      first = FindMember(type, member.symbol);
    }
    maybe_seen |= bit;
    if (first == &member) continue;
    diagnostics_
        .Error(member.span, "redeclaration", "'{}' already has a member '{}'", type.name,
               member.name)
        .Note(first->span, "the first declaration is here");
  }
}

// In a large structure, or in a predeclared one, whose members have no symbols.
UMBER_NOINLINE const ast::StructMember* Resolver::LookUpMember(const ast::Struct& type,
                                                               ast::Symbol symbol) const {
  if (type.members.size() > kScannedMembers) {
    const uint32_t* position = member_indices_.Find({type.id, IndexOf(symbol)});
    return position != nullptr ? &type.members[*position - 1] : nullptr;
  }
  for (const ast::StructMember& member : type.members) {
    if (member.name == symbols_.TextOf(symbol)) return &member;
  }
  return nullptr;
}

}  // namespace umber::resolver
