// SPDX-License-Identifier: Apache-2.0

#include "src/builtin/mismatch.h"

#include <array>
#include <climits>

#include "src/builtin/builtin.h"
#include "src/builtin/overload.h"
#include "src/builtin/signature.h"
#include "src/builtin/signature_printer.h"

namespace umber::builtin {
namespace {

constexpr const char* kCode = "no-matching-overload";
constexpr size_t kCandidatesShown = 3;

struct Candidate {
  Signature signature;  // Of one kind and dimension of texture.
  int score = INT_MIN;
  size_t first_misfit = SIZE_MAX;
};

Candidate Rate(const Signature& signature, ast::Expressions arguments) {
  Candidate candidate = {signature};
  const size_t shared = std::min<size_t>(signature.count, arguments.size());
  const size_t wanted = std::max<size_t>(signature.required, shared);
  candidate.score = -static_cast<int>(std::max(wanted, arguments.size()) - shared);
  Binding binding(signature, nullptr);
  for (size_t i = 0; i < shared; ++i) {
    const Pattern& parameter = signature.parameters[i];
    const ast::Type* type = arguments[i]->type;
    Binding attempt = binding;
    if (attempt.Accepts(parameter, type)) {
      // The texture is seldom the mistake.
      candidate.score += parameter.form == Form::kTexture ? 16 : 2;
      binding = attempt;
      continue;
    }
    candidate.first_misfit = std::min(candidate.first_misfit, i);
    if (!type->HasLanes()) continue;
    // The right kind of shape is half way there.
    Binding fresh(signature, nullptr);
    const ast::Type* any = WithScalar(type, ast::TypeKind::kAbstractInt);
    if (fresh.Accepts(parameter, any)) ++candidate.score;
    if (Binding(binding).Accepts(parameter, any)) ++candidate.score;
  }
  return candidate;
}

// The best come first. If there are too few, the last have the lowest of all scores.
using Ranking = std::array<Candidate, kCandidatesShown>;

Ranking RankCandidates(ast::Op op, ast::Expressions arguments) {
  Ranking candidates = {};
  const auto add = [&](const Candidate& added) {
    const auto is_worse = [&](const Candidate& other) { return other.score < added.score; };
    const auto place = std::ranges::find_if(candidates, is_worse);
    if (place == candidates.end()) return;
    std::copy_backward(place, candidates.end() - 1, candidates.end());
    *place = added;
  };
  ForEachOverload(op, [&](const Signature& signature) { add(Rate(signature, arguments)); });
  return candidates;
}

// Notes the conversion that would get past the candidate's first misfit, if one would.
void SuggestRepair(Report report, const Candidate& candidate, ast::Expressions arguments,
                   const SourceMap* sources) {
  const Pattern* parameters = candidate.signature.parameters;
  const Pattern& parameter = parameters[candidate.first_misfit];
  const ast::Expression* misfit = arguments[candidate.first_misfit];
  if (!misfit->type->HasLanes()) return;
  Binding binding(candidate.signature, nullptr);
  for (size_t i = 0; i < candidate.first_misfit; ++i) {
    const ast::Type* type = arguments[i]->type;
    // Where an integer meets a float, the integer is the one to convert.
    const ScalarSet scalars = ConversionsOf(misfit->type) & candidate.signature.scalars;
    if (misfit->type->IsFloat() && scalars != 0 && type->IsInteger() &&
        !type->Has(ast::kAbstract) && parameters[i].component == kScalarS &&
        parameter.component == kScalarS) {
      return SuggestConversion(report, sources, arguments[i],
                               WithScalar(type, BestOf(scalars & kConcreteScalars)));
    }
    // `step(0.5, v)`: the scalar is the one to repeat.
    if (type->IsScalar() && misfit->type->Is(ast::TypeKind::kVector) &&
        candidate.signature.lanewise && (scalars & kConcreteScalars) != 0) {
      return SuggestConversion(report, sources, arguments[i],
                               WithScalar(misfit->type, BestOf(scalars & kConcreteScalars)));
    }
    binding.Accepts(parameters[i], type);
  }
  // A scalar may also be repeated, to the width that the arguments before it ask for.
  const bool may_widen = misfit->type->IsScalar() && candidate.first_misfit > 0;
  for (uint32_t rows = misfit->type->rows; rows <= (may_widen ? 4 : misfit->type->rows); ++rows) {
    const ast::Type* any = ast::Shaped(ast::TypeKind::kAbstractInt, rows, misfit->type->columns);
    Binding attempt = binding;
    if (attempt.Accepts(parameter, any) && attempt.Narrow(kConcreteScalars)) {
      return SuggestConversion(report, sources, misfit, attempt.ParameterType(parameter, any));
    }
  }
}

bool LevelIsLast(const Signature& signature) {
  const uint8_t name = signature.parameters[signature.required - 1].name;
  return name != kUnnamed && kParameterNames[name] == "level";
}

// Empty without sources.
std::string_view TextOf(const SourceMap* sources, const ast::Expression* expression) {
  return sources != nullptr ? sources->TextOf(expression->span) : "";
}

// The vector in a product with a matrix, if it lacks the homogeneous component.
const ast::Expression* ShortVectorOf(ast::Expressions factors) {
  const bool is_on_left = factors[1]->type->Is(ast::TypeKind::kMatrix);
  const ast::Expression* vector = factors[is_on_left ? 0 : 1];
  const ast::Type* matrix = factors[is_on_left ? 1 : 0]->type;
  const bool lacks_one = matrix->Is(ast::TypeKind::kMatrix) &&
                         vector->type->Is(ast::TypeKind::kVector) &&
                         vector->type->rows + 1 == (is_on_left ? matrix->rows : matrix->columns);
  return lacks_one ? vector : nullptr;
}

// The mistakes that no conversion cures. Returns whether this is one.
bool SuggestIdiom(Report report, ast::Op op, ast::Expressions arguments, Span span,
                  const SourceMap* sources) {
  if (arguments.size() < 2) return false;
  const ast::Type* left = arguments[0]->type;
  const ast::Type* right = arguments[1]->type;
  const ast::Expression* short_vector =
      op == ast::Op::kMultiply ? ShortVectorOf(arguments) : nullptr;
  if (op == ast::Op::kAtan && arguments.size() == 2) {
    report.Note(span, "did you mean 'atan2'?").Fix({span.begin, span.begin + 4}, "atan2");
  } else if (short_vector != nullptr) {
    const ast::Type* matrix = short_vector == arguments[0] ? right : left;
    const int rows = short_vector->type->rows + 1;
    const char* suffix = matrix->scalar == ast::TypeKind::kF16 ? "h" : "f";
    const std::string_view text = sources != nullptr ? TextOf(sources, short_vector) : "v";
    report.Note(short_vector->span,
                "write 'vec{}{}({}, 1)' for a point, or 'vec{}{}({}, 0)' for a direction", rows,
                suffix, text, rows, suffix, text);
  } else if (op == ast::Op::kSelect && arguments.size() == 3 && left->IsBool() &&
             !arguments[2]->type->IsBool()) {
    report.Note(arguments[0]->span,
                "the condition goes last: 'select(if_false, if_true, condition)'");
    if (sources == nullptr) return true;
    report.Fix(span, "select({}, {}, {})", TextOf(sources, arguments[2]),
               TextOf(sources, arguments[1]), TextOf(sources, arguments[0]));
  } else if (op == ast::Op::kXor && left->IsFloat()) {
    report.Note(span, "'^' is the exclusive or of integers; a power is 'pow(x, y)'");
  } else if (Has(op, kOperator) &&
             (left->Is(ast::TypeKind::kPointer) || right->Is(ast::TypeKind::kPointer))) {
    const Span pointer = arguments[left->Is(ast::TypeKind::kPointer) ? 0 : 1]->span;
    report.Note(pointer, "read through the pointer with '*'");
    if (sources != nullptr) report.Fix(pointer, "(*{})", sources->TextOf(pointer));
  } else if (left->Is(ast::TypeKind::kVector) && right->Is(ast::TypeKind::kVector) &&
             left->rows != right->rows) {
    const bool left_is_wider = left->rows > right->rows;
    SuggestWidth(report, sources, arguments[left_is_wider ? 0 : 1], left_is_wider ? right : left);
  } else {
    return false;
  }
  return true;
}

Report ReportCall(ast::Op op, const ast::Type* template_argument, ast::Expressions arguments,
                  Span span, Diagnostics& diagnostics) {
  if (Has(op, kOperator) && arguments.size() == 1) {
    return diagnostics.Error(span, kCode, "operator '{}' does not apply to '{}'", NameOf(op),
                             arguments[0]->type);
  }
  if (Has(op, kOperator)) {
    return diagnostics.Error(span, kCode, "operator '{}' does not apply to '{}' and '{}'",
                             NameOf(op), arguments[0]->type, arguments[1]->type);
  }
  const auto callee = [&](Formatter& out) {
    out << NameOf(op);
    if (template_argument != nullptr) out << '<' << template_argument << '>';
  };
  return diagnostics.Error(span, kCode, "no overload of '{}' takes ({})", callee,
                           [&](Formatter& out) { DescribeArguments(arguments, out); });
}

}  // namespace

void DescribeArguments(ast::Expressions arguments, Formatter& out) {
  for (size_t i = 0; i < std::min<size_t>(arguments.size(), kMaxParameters); ++i) {
    out << (i == 0 ? "" : ", ") << arguments[i]->type;
  }
  if (arguments.size() > kMaxParameters) out << ", ...";
}

void SuggestConversion(Report report, const SourceMap* sources, const ast::Expression* argument,
                       const ast::Type* wanted) {
  const std::string_view text = TextOf(sources, argument);
  // A vector's constructor repeats a scalar, but does not also convert it.
  if (argument->type->IsScalar() && !wanted->IsScalar() &&
      !Converts(argument->type, wanted->element)) {
    report.Note(argument->span, "this is '{}'; to convert it, write '{}({}(...))'", argument->type,
                wanted, wanted->element);
    if (!text.empty()) report.Fix(argument->span, "{}({}({}))", wanted, wanted->element, text);
    return;
  }
  report.Note(argument->span, "this is '{}'; to convert it, write '{}(...)'", argument->type,
              wanted);
  if (!text.empty()) report.Fix(argument->span, "{}({})", wanted, text);
}

void SuggestWidth(Report report, const SourceMap* sources, const ast::Expression* argument,
                  const ast::Type* wanted) {
  const ast::Type* found = argument->type;
  if (!found->Is(ast::TypeKind::kVector) || !wanted->Is(ast::TypeKind::kVector)) return;
  if (found->rows < wanted->rows) {
    report.Note(argument->span, "give the missing {}, as in '{}(...{})'",
                found->rows + 1 == wanted->rows ? "component" : "components", wanted,
                found->rows + 1 == wanted->rows ? ", 1" : ", 0, 1");
  } else if (found->rows > wanted->rows) {
    const std::string_view letters = std::string_view("xyz").substr(0, wanted->rows);
    report.Note(argument->span, "pick components with a swizzle, such as '.{}'", letters);
    const std::string_view text = TextOf(sources, argument);
    // A constant may have been any expression.
    const bool has_operator = text.find_first_of(" +-*/%&|^<>=!~") != std::string_view::npos;
    if (!text.empty())
      report.Fix(argument->span, has_operator ? "({}).{}" : "{}.{}", text, letters);
  }
}

void ReportMismatch(ast::Op op, const ast::Type* template_argument, ast::Expressions arguments,
                    Span span, const SourceMap* sources, Diagnostics& diagnostics) {
  if (HasErrorType(arguments)) return;
  if (diagnostics.full()) {
    diagnostics.Error(span, kCode, "");
    return;
  }
  Report report = ReportCall(op, template_argument, arguments, span, diagnostics);
  const Ranking candidates = RankCandidates(op, arguments);
  const Candidate& best = candidates[0];
  if (!SuggestIdiom(report, op, arguments, span, sources) && best.first_misfit < arguments.size() &&
      arguments.size() >= best.signature.required && arguments.size() <= best.signature.count) {
    SuggestRepair(report, best, arguments, sources);
  } else if (op == ast::Op::kTextureLoad && best.first_misfit == SIZE_MAX &&
             arguments.size() + 1 == best.signature.required && LevelIsLast(best.signature)) {
    const uint32_t end = span.end - 1;
    report.Note(span, "the mip level goes last; 0 is the largest");
    if (arguments.back()->span.end == end) report.Fix({end, end}, ", 0");
  }
  for (const Candidate& candidate : candidates) {
    if (candidate.score < best.score - 8) break;  // It is for another texture, or there is none.
    report.Note(kNowhere, "candidate: {}",
                [&](Formatter& out) { SignaturePrinter(candidate.signature, out).Print(op); });
  }
}

}  // namespace umber::builtin
