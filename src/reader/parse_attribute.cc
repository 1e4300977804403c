// SPDX-License-Identifier: Apache-2.0
//
// Attributes and directives: the places where names depend on their context.
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "src/base/inlining.h"
#include "src/base/limits.h"
#include "src/base/spelling.h"
#include "src/reader/advice.h"
#include "src/reader/operands.h"
#include "src/reader/parser.h"

namespace umber::reader {
namespace {

using ast::AttributeKind;
using enum TokenKind;

using Names = List<std::string_view>;

constexpr auto kFirstEarlyMode = static_cast<size_t>(ast::DepthMode::kForce);

std::optional<size_t> IndexIn(Names names, std::string_view text) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i].size() == text.size() && names[i][0] == text[0] && names[i] == text) return i;
  }
  return std::nullopt;
}

}  // namespace

void Parser::ReportUnknownName(Severity severity, const char* code, const char* what, Names names,
                               Span span) {
  // These halt nothing, so there may be a million. Those that are only counted need no words.
  if (severity == Severity::kError ? diagnostics_.full() : ++warnings_ > limits::kDiagnostics) {
    diagnostics_.Add(severity, span, code, {});
    return;
  }
  const std::string_view text = TextOf(span);
  if (token_[-2].kind == kAt && (text == "if" || text == "elif" || text == "else")) {
    diagnostics_.Add(severity, span, code, "'{}' is not {} of WGSL", text, what)
        .Note(span, kWeslAdvice);
    return;
  }
  Speller speller(text);
  if (!names.empty() && names[0].empty()) names = names.subspan(1);
  for (const std::string_view name : names) speller.Consider(name);
  if (!speller.best().empty()) {
    diagnostics_
        .Add(severity, span, code, "'{}' is not {}; did you mean '{}'?", text, what, speller.best())
        .Fix(span, speller.best());
    return;
  }
  const auto choices = [names](Formatter& out) {
    for (const std::string_view name : names)
      out << (name == names[0] ? "'" : ", '") << name << '\'';
  };
  Report report = diagnostics_.Add(severity, span, code, "'{}' is not {}", text, what);
  if (!names.empty()) report.Note(span, "the choices are {}", choices);
}

// Those that may stand on what follows, as far as its first token tells.
Names Parser::AttributesThatFit() const {
  static constexpr std::string_view kOfFunction[] = {
      "compute", "diagnostic", "fragment", "must_use", "subgroup_size", "vertex", "workgroup_size"};
  static constexpr std::string_view kOfVariable[] = {"binding", "group"};
  static constexpr std::string_view kOfOverride[] = {"id"};
  static constexpr std::string_view kOfStatement[] = {"diagnostic"};
  // The first four also fit a parameter and a return type.
  static constexpr std::string_view kOfMember[] = {
      "builtin", "interpolate", "invariant", "location", "align", "blend_src", "size"};
  if (diagnostics_.full()) return {};
  const Token* next = token_;
  for (int depth = 0; next->kind != kSemicolon && next->kind != kEnd; ++next) {
    if (next->kind == kLeftParen) ++depth;
    if (depth == 0 && next->kind != kAt && next[-1].kind != kAt) break;
    if (next->kind == kRightParen) --depth;
  }
  if (open_.braces != 0 || next->kind == kLeftBrace) return kOfStatement;
  if (next->kind == kFn) return kOfFunction;
  if (next->kind == kVar) return kOfVariable;
  if (next->kind == kOverride) return kOfOverride;
  if (next->kind != kIdentifier) return {};
  const Token* owner = token_ - 1;
  while (owner->kind != kStruct && owner->kind != kFn && owner->kind != kSemicolon) --owner;
  return Names(kOfMember).first(owner->kind == kFn ? 4 : std::size(kOfMember));
}

template <bool kIsEnable>
Names Parser::ExtensionsThatFit() const {
  Vector<std::string_view> names(arena_);
  for (size_t i = 0; i < std::size(ast::kExtensionNames) && !diagnostics_.full(); ++i) {
    const auto extension = static_cast<Extension>(i);
    if (ast::NeedsEnable(extension) == kIsEnable && module_.allowed.Has(extension)) {
      names.Push(ast::kExtensionNames[i]);
    }
  }
  return names.list();
}

std::optional<size_t> Parser::ParseNameIn(Names names, const char* code, const char* what,
                                          Offer offer) {
  if (!IsWord(token_->kind)) {
    Fail(what);
    return std::nullopt;
  }
  const Span span = token_++->span;
  const std::optional<size_t> index = IndexIn(names, TextOf(span));
  if (!index) {
    ReportUnknownName(Severity::kError, code, what, offer != nullptr ? (this->*offer)() : names,
                      span);
    flawed_ = true;
  }
  return index;
}

// Most attributes are like `@group(0)`. Declines any other.
UMBER_INLINE bool Parser::ParseNumberedAttribute() {
  const Token* const at = token_;
  if (at[1].kind != kIdentifier || at[2].kind != kLeftParen || at[3].kind != kNumber ||
      at[4].kind != kRightParen) {
    return false;
  }
  const std::string_view name = TextOf(at[1].span);
  const AttributeKind kind = name == "location"  ? AttributeKind::kLocation
                             : name == "binding" ? AttributeKind::kBinding
                                                 : AttributeKind::kGroup;
  if (kind == AttributeKind::kGroup && name != "group") return false;
  token_ += 3;
  const ast::Expression** argument =
      arena_.New<const ast::Expression*>(ParseLiteral(lexer_.ValueOf(*token_)));
  attributes_.Push(
      {.kind = kind, .span = {at->span.begin, token_++->span.end}, .arguments = {argument, 1}});
  return true;
}

UMBER_NOINLINE void Parser::ParseAttribute() {
  const uint32_t begin = token_++->span.begin;
  const std::optional<size_t> index = ParseNameIn(ast::kAttributeNames, "unknown-attribute",
                                                  "an attribute", &Parser::AttributesThatFit);
  if (!index) {
    if (Accept(kLeftParen)) ParseArguments(kRightParen);
    return;
  }
  ast::Attribute attribute;
  attribute.kind = static_cast<AttributeKind>(*index);
  attribute.span = SpanFrom(begin);
  bool is_usable = true;
  switch (attribute.kind) {
    case AttributeKind::kDiagnostic: attribute.control = ParseDiagnosticControl(); break;
    case AttributeKind::kBuiltin:
    case AttributeKind::kInterpolate:
      ParseAttributeNames(attribute);
      is_usable = attribute.builtin != ast::BuiltinValue::kNone ||
                  attribute.interpolation != ast::Interpolation::kNone;
      break;
    case AttributeKind::kEarlyDepthTest: is_usable = ParseEarlyDepthTest(attribute); break;
    default: is_usable = ParseAttributeExpressions(attribute); break;
  }
  attribute.span = SpanFrom(begin);
  if (is_usable) attributes_.Push(attribute);
}

ast::Attributes Parser::ParseAttributeList() {
  while (At(kAt)) {
    if (!ParseNumberedAttribute()) ParseAttribute();
  }
  return attributes_.Take(0);
}

// Returns whether their number is right.
bool Parser::ParseAttributeExpressions(ast::Attribute& attribute) {
  size_t most = 1;
  switch (attribute.kind) {
    case AttributeKind::kCompute:
    case AttributeKind::kConst:
    case AttributeKind::kFragment:
    case AttributeKind::kInvariant:
    case AttributeKind::kMustUse:
    case AttributeKind::kVertex: most = 0; break;
    case AttributeKind::kWorkgroupSize: most = 3; break;
    default: break;
  }
  const bool has_list = Accept(kLeftParen);
  if (has_list) attribute.arguments = ParseArguments(kRightParen);
  const size_t count = attribute.arguments.size();
  if (most == 0 ? !has_list : count >= 1 && count <= most) return true;
  if (halted()) return false;
  diagnostics_.Error(SpanFrom(attribute.span.begin), "attribute-arguments", "'@{}' takes {}",
                     ast::NameOf(ast::kAttributeNames, attribute.kind),
                     most == 0   ? "no arguments and no parentheses"
                     : most == 1 ? "one argument"
                                 : "one to three arguments");
  flawed_ = true;
  return false;
}

// Returns whether its mode is known.
bool Parser::ParseEarlyDepthTest(ast::Attribute& attribute) {
  Expect(kLeftParen, "'('");
  const std::optional<size_t> mode =
      ParseNameIn(Names(ast::kDepthModeNames).subspan(kFirstEarlyMode),
                  "unknown-attribute-argument", "a mode of early depth tests");
  if (mode) attribute.depth_mode = static_cast<ast::DepthMode>(kFirstEarlyMode + *mode);
  Accept(kComma);
  Expect(kRightParen, "')'");
  return mode.has_value();
}

void Parser::ParseAttributeNames(ast::Attribute& attribute) {
  const auto parse = [this]<typename Enum>(Enum& value, Names names, const char* what) {
    value = static_cast<Enum>(ParseNameIn(names, "unknown-attribute-argument", what).value_or(0));
  };
  const auto has_more = [this] { return Accept(kComma) && !At(kRightParen); };
  Expect(kLeftParen, "'('");
  if (attribute.kind == AttributeKind::kInterpolate) {
    parse(attribute.interpolation, ast::kInterpolationNames, "an interpolation type");
    if (has_more()) {
      parse(attribute.sampling, ast::kSamplingNames, "an interpolation sampling");
      Accept(kComma);
    }
  } else {
    constexpr auto kSpelled = static_cast<size_t>(ast::BuiltinValue::kPointSize);
    parse(attribute.builtin, Names(ast::kBuiltinValueNames, kSpelled), "a built-in value");
    if (has_more()) {
      if (attribute.builtin != ast::BuiltinValue::kFragDepth) {
        FailWith(token_->span, "attribute-arguments", "only 'frag_depth' takes a second argument");
      } else if (!module_.allowed.Has(Extension::kFragmentDepth)) {
        diagnostics_.Error(
            token_->span, "extension-not-allowed",
            "a depth mode needs the extension 'fragment_depth', which is not allowed here");
        flawed_ = true;
      }
      parse(attribute.depth_mode, Names(ast::kDepthModeNames, kFirstEarlyMode), "a depth mode");
      Accept(kComma);
    }
  }
  Expect(kRightParen, "')'");
}

const ast::DiagnosticControl* Parser::ParseDiagnosticControl() {
  auto* control = arena_.New<ast::DiagnosticControl>();
  Expect(kLeftParen, "'('");
  const uint32_t begin = token_->span.begin;
  const std::optional<size_t> severity =
      ParseNameIn(ast::kSeverityControlNames, "unknown-severity", "a severity");
  Expect(kComma, "','");
  Token name = ExpectName("a diagnostic rule");
  if (Accept(kPeriod)) {
    control->rule_prefix = TextOf(name.span);
    name = ExpectName("a diagnostic rule");
  }
  control->rule_name = TextOf(name.span);
  control->span = SpanFrom(begin);
  Accept(kComma);
  Expect(kRightParen, "')'");
  if (halted() || !severity) return control;
  control->severity = static_cast<ast::SeverityControl>(*severity);

  // Any other rule of two parts belongs to some other compiler.
  if (control->rule_prefix == "chromium" && control->rule_name == "subgroup_matrix_uniformity") {
    control->rule = ast::TriggeringRule::kSubgroupMatrixUniformity;
  } else if (control->rule_prefix.empty()) {
    if (const std::optional<size_t> rule = IndexIn(ast::kTriggeringRuleNames, control->rule_name)) {
      control->rule = static_cast<ast::TriggeringRule>(*rule);
    } else {
      ReportUnknownName(Severity::kWarning, "unknown-diagnostic-rule", "a diagnostic rule",
                        ast::kTriggeringRuleNames, name.span);
    }
  }
  return control;
}

void Parser::ParseDirective() {
  const uint32_t begin = token_->span.begin;
  const TokenKind keyword = token_++->kind;
  if (keyword == kDiagnostic) {
    builder_.AddControl(*ParseDiagnosticControl());
  } else {
    do {
      ParseExtension(keyword == kEnable);
    } while (Accept(kComma) && !At(kSemicolon));
  }
  ExpectSemicolon();
  using Kind = ast::DirectiveKind;
  const Kind kind = keyword == kEnable     ? Kind::kEnable
                    : keyword == kRequires ? Kind::kRequires
                                           : Kind::kDiagnostic;
  if (fragment_ == nullptr) module_.directives.Push({kind, SpanFrom(begin)});
}

void Parser::ParseExtension(bool is_enable) {
  const Span span = token_->span;
  const std::optional<size_t> index =
      ParseNameIn(ast::kExtensionNames, "unknown-extension", "an extension",
                  is_enable ? &Parser::ExtensionsThatFit<true> : &Parser::ExtensionsThatFit<false>);
  if (!index) return;
  const auto extension = static_cast<Extension>(*index);
  if (is_enable != ast::NeedsEnable(extension)) {
    diagnostics_.Error(
        span, "wrong-directive",
        is_enable
            ? "'{}' is a language extension: it needs no 'enable', and 'requires' documents it"
            : "'{}' is turned on by 'enable', not by 'requires'",
        TextOf(span));
  }
  builder_.AddExtension(span, extension);
}

}  // namespace umber::reader
