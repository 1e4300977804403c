// SPDX-License-Identifier: Apache-2.0

#include "src/builtin/builtin.h"

#include <array>
#include <cstddef>

#include "src/builtin/same_type.h"
#include "src/builtin/signature.h"
#include "src/builtin/signature_parser.h"

namespace umber::builtin {
namespace {

using enum Extension;
constexpr uint16_t kPure = kConst | kMustUse;
constexpr uint16_t kInfix = kPure | kOperator;

consteval size_t CountSignatures(std::string_view text) {
  size_t count = 1;
  for (const char c : text) count += c == ';' ? 1 : 0;
  return count;
}

template <size_t kCount>
consteval std::array<Signature, kCount> ParseSignatures(const char* text) {
  std::array<Signature, kCount> signatures;
  SignatureParser parser(text);
  for (Signature& signature : signatures) signature = parser.Next();
  return signatures;
}

// A constant for each row keeps each evaluation within the compilers' limits.
#define BUILTIN(Name, name, flags, extension, signatures, ...) \
  constexpr auto kSignaturesOf##Name = ParseSignatures<CountSignatures(signatures)>(signatures);
#include "src/ast/builtins.def"

struct Row {
  std::string_view name;
  uint16_t flags = 0;
  std::optional<Extension> extension;
  List<Signature> signatures;
  bool in_spirv = false;
  std::string_view spellings[3];
};

// The first is for the operations that are not builtins.
constexpr Row kRows[] = {
    {},
#define BUILTIN(Name, name, flags, extension, signatures, evaluator, spirv, msl, hlsl, glsl) \
  {name,                                                                                     \
   flags,                                                                                    \
   extension,                                                                                \
   kSignaturesOf##Name,                                                                      \
   std::string_view(#spirv) != "\"\"",                                                       \
   {msl, hlsl, glsl}},
#include "src/ast/builtins.def"
};
static_assert(ast::kFirstBuiltinOp + std::size(kRows) - 1 == ast::kOpCount);

constexpr const Row& RowOf(ast::Op op) {
  const auto index = static_cast<size_t>(op);
  return kRows[index < ast::kFirstBuiltinOp ? 0 : index - ast::kFirstBuiltinOp + 1];
}

consteval uint8_t EffectsOfRow(ast::Op op) {
  const uint16_t flags = RowOf(op).flags;
  if ((flags & kConst) != 0) return 0;
  if ((flags & (kDerivative | kSubgroup)) != 0) return ast::kCollective;
  if ((flags & kAtomic) != 0) return ast::kReads | ast::kWrites;
  if (op == ast::Op::kWorkgroupUniformLoad) return ast::kReads | ast::kWrites | ast::kCollective;
  if ((flags & kBarrier) != 0) return ast::kWrites | ast::kCollective;
  if ((flags & kRayQuery) != 0) return ast::kReads | ast::kWrites;
  if (op == ast::Op::kSubgroupMatrixLoad) return ast::kReads | ast::kCollective;
  if (op == ast::Op::kSubgroupMatrixStore) return ast::kWrites | ast::kCollective;
  if ((flags & kMatrix) != 0) return ast::kCollective;
  // Those that may be called for their effect alone are stores and atomics.
  if ((flags & (kTexture | kMustUse)) == kTexture) return ast::kWrites;
  return op == ast::Op::kTextureLoad || op == ast::Op::kRayField ? ast::kReads : 0;
}

consteval SameTypeRule SameTypeRuleOf(const Signature& signature) {
  const uint8_t extent = signature.parameters[0].rows;
  const auto is_plain = [](const Pattern& pattern) {
    return pattern.form == Form::kLanes && pattern.columns == 1 && pattern.component <= kScalarS;
  };
  SameTypeRule rule = {.scalars = static_cast<ScalarSet>(signature.scalars & kConcreteScalars),
                       .count = signature.count};
  for (const Pattern& parameter : List<Pattern>(signature.parameters, signature.count)) {
    if (!is_plain(parameter) || parameter.rows != extent) return {};
    if (parameter.component != kScalarS) rule.scalars &= SetOf(parameter.component);
  }
  rule.rows = static_cast<uint8_t>(extent < kExtentOfT    ? 1 << extent
                                   : extent == kExtentOfT ? 0b11110
                                                          : 0b11100);

  const Pattern& result = signature.result;
  if (signature.count == 0 || signature.templated || !is_plain(result)) return {};
  if (result.component == kScalarS && result.rows == 1) {
    rule.result = SameTypeRule::kComponent;
  } else if (result.component == static_cast<uint8_t>(ast::TypeKind::kBool) &&
             result.rows == extent) {
    rule.result = SameTypeRule::kBools;
  } else if (result.component != kScalarS || result.rows != extent) {
    return {};
  }
  return rule;
}

}  // namespace

constexpr std::array<Traits, ast::kOpCount> kTraits = []() consteval {
  std::array<Traits, ast::kOpCount> traits = {};
  for (size_t index = 0; index < traits.size(); ++index) {
    const auto op = static_cast<ast::Op>(index);
    traits[index] = {RowOf(op).flags, EffectsOfRow(op)};
  }
  return traits;
}();

constexpr std::array<SameTypeRule, ast::kOpCount> kSameTypeRules = []() consteval {
  std::array<SameTypeRule, ast::kOpCount> rules = {};
  for (size_t row = 1; row < std::size(kRows); ++row) {
    if ((kRows[row].flags & kConst) == 0 || kRows[row].extension) continue;
    rules[ast::kFirstBuiltinOp + row - 1] = SameTypeRuleOf(kRows[row].signatures[0]);
  }
  return rules;
}();

std::string_view NameOf(ast::Op op) { return RowOf(op).name; }
std::optional<Extension> ExtensionOf(ast::Op op) { return RowOf(op).extension; }
List<Signature> SignaturesOf(ast::Op op) { return RowOf(op).signatures; }

bool IsNative(ast::Op op, Language language) {
  return language == Language::kSpirv ? RowOf(op).in_spirv : !SpellingOf(op, language).empty();
}

std::string_view SpellingOf(ast::Op op, Language language) {
  if (language == Language::kSpirv) return "";
  return RowOf(op).spellings[static_cast<size_t>(language) - 1];
}

ast::TextureOperands TextureOperandsOf(ast::Op op, ast::Expressions arguments) {
  using Operands = ast::TextureOperands;
  static constexpr const ast::Expression* Operands::* kRoles[kTextureRoleCount] = {
      &Operands::component,    &Operands::texture,     &Operands::sampler,
      &Operands::coordinates,  &Operands::array_index, &Operands::level,
      &Operands::sample_index, &Operands::bias,        &Operands::depth_reference,
      &Operands::ddx,          &Operands::ddy,         &Operands::value,
      &Operands::offset};
  Operands operands;
  for (const Signature& signature : SignaturesOf(op)) {
    const ast::Type* texture = arguments[signature.texture_position()]->type;
    if (!TakesTexture(signature, texture) || signature.count < arguments.size()) continue;
    const Pattern* parameter = signature.parameters;
    for (const ast::Expression* argument : arguments) {
      if (parameter->presence == Presence::kIfArrayed && !IsArrayed(texture->dimension))
        ++parameter;
      operands.*kRoles[parameter++->name] = argument;
    }
    break;
  }
  return operands;
}

}  // namespace umber::builtin
