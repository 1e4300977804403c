// SPDX-License-Identifier: Apache-2.0
//
// Access to the components of composites: indices, members and swizzles.

#include <algorithm>
#include <array>
#include <tuple>

#include "src/base/inlining.h"
#include "src/base/spelling.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::EvaluationStage;
using ast::ExpressionKind;
using ast::Op;
using ast::TypeKind;

// A component is a place if its object is, and is known when its object is.
void InheritFromObject(ast::Expression& access, const ast::Expression& object) {
  // All are read before any is written, which lets the compiler move them as one word.
  const auto [stage, effects, space, mode] =
      std::tuple(object.stage, object.effects, object.space, object.access);
  access.stage = stage;
  access.effects = effects;
  access.space = space;
  access.access = mode;
}

// 0 to 3 for "xyzw", 4 to 7 for "rgba", and 8 for any other.
uint32_t SwizzleLetter(char letter) {
  static constexpr auto kCodes = [] {
    std::array<uint8_t, 256> codes = {};
    codes.fill(8);
    for (uint8_t code = 0; code < 8; ++code) codes[static_cast<uint8_t>("xyzwrgba"[code])] = code;
    return codes;
  }();
  return kCodes[static_cast<uint8_t>(letter)];
}

// GLSL's names for "xyzw".
constexpr std::string_view kTextureLetters = "stpq";

// Why `letters` is not a swizzle of a vector of `width`.
const char* SwizzleFault(std::string_view letters, uint32_t width) {
  const auto any = [&](auto holds) {
    return std::any_of(letters.begin(), letters.end(),
                       [&](char c) { return holds(SwizzleLetter(c)); });
  };
  if (any([](uint32_t code) { return code == 8; })) return "its letters are 'xyzw' or 'rgba'";
  if (letters.size() > 4) return "a swizzle has at most 4 letters";
  if (any([&](uint32_t code) { return code % 4 >= width; })) {
    return width == 2 ? "it has only 'xy', or 'rg'" : "it has only 'xyz', or 'rgb'";
  }
  return "'xyzw' and 'rgba' cannot be mixed";
}

}  // namespace

// What stands before `[` or `.`.
UMBER_INLINE const ast::Expression* Resolver::ResolveObject(const Expression* object) {
  object = ResolveExpression(object);
  return object->type->Is(TypeKind::kPointer) ? FollowPointer(object) : object;
}

UMBER_NOINLINE const ast::Expression* Resolver::FollowPointer(const Expression* pointer) {
  Require(Extension::kPointerCompositeAccess, pointer->span, "pointer.member or pointer[index]");
  return ApplyIndirection(*arena_.New<ast::Unary>(Expression{.kind = ExpressionKind::kUnary,
                                                             .op = Op::kIndirection,
                                                             .implicit = true,
                                                             .span = pointer->span},
                                                  pointer));
}

UMBER_NOINLINE const ast::Expression* Resolver::ResolveIndex(ast::Index& access) {
  access.object = ResolveObject(access.object);
  access.index = RequireInteger(ResolveValue(access.index), {"an index"});
  const Type* type = access.object->type;
  if (!type->Is(TypeKind::kArray) && !type->Is(TypeKind::kVector) && !type->Is(TypeKind::kMatrix) &&
      !type->Is(TypeKind::kBindingArray)) {
    if (!IsError(type)) {
      diagnostics_.Error(access.object->span, "not-indexable",
                         "only an array, vector or matrix can be indexed, not '{}'", type);
    }
    return Fail(access);
  }
  if (IsError(access.index)) return Fail(access);
  if (access.index->stage != EvaluationStage::kConst) access.object = Concretize(access.object);
  if (IsError(access.object)) return Fail(access);
  access.space = access.object->space;
  access.access = access.object->access;
  const Expression* operands[] = {access.object, access.index};
  return FinishOperation(access, access.object->type->element, operands);
}

UMBER_INLINE const ast::Expression* Resolver::ResolveSwizzle(ast::Member& access) {
  const Expression& object = *access.object;
  const std::string_view letters = symbols_.TextOf(access.symbol);
  if (letters.empty() || letters.size() > 4) return FailMember(access);
  const uint32_t first = SwizzleLetter(letters[0]);
  const uint32_t first_of_set = first & 4;
  if ((first ^ first_of_set) >= object.type->rows) return FailMember(access);
  ast::Swizzle swizzle;
  swizzle.Add(first ^ first_of_set);
  const Type* type = object.type->element;
  if (letters.size() > 1) {
    for (const char letter : letters.substr(1)) {
      const uint32_t component = SwizzleLetter(letter) ^ first_of_set;
      if (component >= object.type->rows) return FailMember(access);
      swizzle.Add(component);
    }
    type = Shaped(type->scalar, swizzle.count);
  }
  access.op = Op::kSwizzle;
  access.swizzle = swizzle;
  access.type = type;
  InheritFromObject(access, object);
  return object.kind == ExpressionKind::kConstant ? FoldMember(access) : &access;
}

UMBER_NOINLINE const ast::Expression* Resolver::ResolveMember(ast::Member& access) {
  const Expression* object = access.object = ResolveObject(access.object);
  if (object->type->Is(TypeKind::kVector)) return ResolveSwizzle(access);
  if (!object->type->Is(TypeKind::kStruct)) return FailMember(access);
  const ast::Struct& type = object->type->AsStruct();
  const ast::StructMember* member = FindMember(type, access.symbol);
  if (member == nullptr) return FailMember(access);
  if (IsError(member->type)) return Fail(access);
  InheritFromObject(access, *object);
  access.index = static_cast<uint16_t>(member - type.members.data());
  access.type = member->type;
  return object->kind == ExpressionKind::kConstant ? FoldMember(access) : &access;
}

UMBER_NOINLINE const ast::Expression* Resolver::FoldMember(const ast::Member& access) {
  const ast::Value* object = ValueOf(access.object);
  return NewConstant(access, access.op == Op::kSwizzle ? evaluator_.Swizzle(object, access.swizzle)
                                                       : ElementOf(arena_, object, access.index));
}

const ast::Expression* Resolver::FailMember(const ast::Member& access) {
  // The name may be missing from broken code.
  if (!IsError(access.object) && access.symbol != ast::Symbol::kNone) ReportMember(access);
  return Fail(access);
}

void Resolver::ReportMember(const ast::Member& access) {
  const Type* type = access.object->type;
  const std::string_view name = symbols_.TextOf(access.symbol);
  const Span span = Tail(access.span, name.size());
  if (type->Is(TypeKind::kVector)) {
    Report report = diagnostics_.Error(span, "invalid-swizzle", "'{}' has no '{}': {}", type, name,
                                       SwizzleFault(name, type->rows));
    const std::string_view usable = kTextureLetters.substr(0, type->rows);
    if (name.size() <= 4 && name.find_first_not_of(usable) == std::string_view::npos) {
      const auto letters = [name](Formatter& out) {
        for (const char letter : name) out << "xyzw"[kTextureLetters.find(letter)];
      };
      report.Note(span, "did you mean '{}'?", letters).Fix(span, "{}", letters);
    } else if (name == "length") {
      report.Note(span, "its length is 'length({})'", TextOf(access.object->span));
    }
    return;
  }
  Speller speller(name);
  if (type->Is(TypeKind::kStruct) && !diagnostics_.full()) {
    for (const ast::StructMember& member : type->AsStruct().members) speller.Consider(member.name);
  }
  if (!speller.best().empty()) {
    diagnostics_
        .Error(span, "unknown-member", "'{}' has no member '{}'; did you mean '{}'?", type, name,
               speller.best())
        .Fix(span, speller.best());
    return;
  }
  Report report = diagnostics_.Error(span, "unknown-member", "'{}' has no member '{}'", type, name);
  if (type->Is(TypeKind::kStruct) && type->AsStruct().declaration != nullptr) {
    report.Note(type->AsStruct().declaration->span, "'{}' is declared here", type);
  } else if (type->Is(TypeKind::kStruct)) {
    const List<ast::StructMember> members = type->AsStruct().members;
    report.Note(span, "its members are {}", [&](Formatter& out) {
      for (size_t i = 0; i < members.size(); ++i)
        out << (i == 0                    ? "'"
                : i + 1 == members.size() ? " and '"
                                          : ", '")
            << members[i].name << '\'';
    });
  } else if (type->Is(TypeKind::kArray) && type->Has(ast::kRuntimeSized) && name == "length") {
    report.Note(span, "its length is 'arrayLength(&{})'", TextOf(access.object->span));
  } else if (type->IsScalar() && SwizzleLetter(name[0]) != 8) {
    report.Note(span, "a scalar has no swizzles, but 'vec3(x)' repeats one");
  }
}

}  // namespace umber::resolver
