// SPDX-License-Identifier: Apache-2.0
//
// Structures in shared memory that another order of members would make smaller.
//
//   struct { a: f32, b: vec4f, c: f32 }   48 bytes, but 32 as b, a, c
#include <algorithm>
#include <span>
#include <utility>

#include "src/base/map.h"
#include "src/lint/lints.h"

namespace umber::lint {
namespace {

// The search is quadratic, and nobody reorders more than this.
constexpr size_t kMostMembers = 256;

struct Part {
  std::string_view name;
  uint64_t align;
  uint64_t size;
};

// At each offset it takes the member that needs the least padding, and of those the most aligned.
uint64_t Pack(std::span<Part> parts) {
  uint64_t offset = 0;
  for (auto next = parts.begin(); next != parts.end(); ++next) {
    const auto best = std::ranges::min_element(next, parts.end(), {}, [&](const Part& part) {
      return std::pair(ast::RoundUp(part.align, offset), UINT64_MAX - part.align);
    });
    std::rotate(next, best, best + 1);
    offset = ast::RoundUp(next->align, offset) + next->size;
  }
  return offset;
}

void CheckOrder(const Linter& linter, const ast::Struct& type) {
  if (type.declaration == nullptr || type.members.size() > kMostMembers ||
      type.Has(ast::kRuntimeSized))
    return;
  // With attributes, the layout is the author's own choice.
  const auto has_attributes = [](const ast::MemberDeclaration& each) {
    return !each.attributes.empty();
  };
  if (std::ranges::any_of(type.declaration->members, has_attributes)) return;

  const std::span<Part> parts = linter.arena.NewArray<Part>(type.members.size());
  std::ranges::transform(type.members, parts.begin(), [](const ast::StructMember& member) {
    return Part{member.name, member.align, member.size};
  });
  const uint64_t size = ast::RoundUp(type.align, Pack(parts));
  if (size >= type.size) return;
  const auto order = [&](Formatter& out) {
    for (const Part& part : parts) out << (&part == parts.data() ? "" : ", ") << part.name;
  };
  linter
      .Warn(Rule::kPadding, type.declaration->span,
            "'{}' takes {} bytes, but would take {} with its members in another order", type.name,
            type.size, size)
      .Note(kNowhere, "that order is {}", order);
}

// The limit on the depth of types bounds the recursion.
void VisitType(const Linter& linter, const ast::Type* type, Map<const ast::Type*, bool>& seen) {
  while (type->Is(ast::TypeKind::kArray)) type = type->element;
  if (!type->Is(ast::TypeKind::kStruct) || std::exchange(seen[type], true)) return;
  CheckOrder(linter, type->AsStruct());
  for (const ast::StructMember& member : type->AsStruct().members)
    VisitType(linter, member.type, seen);
}

}  // namespace

void FindPadding(const Linter& linter) {
  Map<const ast::Type*, bool> seen(linter.arena);
  for (const ast::Declaration* declaration : linter.module.declarations) {
    if (declaration->kind != ast::DeclarationKind::kVar) continue;
    const auto& variable = declaration->As<ast::Variable>();
    if (variable.space != ast::AddressSpace::kPrivate) VisitType(linter, variable.type, seen);
  }
}

}  // namespace umber::lint
