// SPDX-License-Identifier: Apache-2.0

#include "src/builtin/mismatch.h"

#include <array>
#include <bit>
#include <climits>

#include "src/builtin/builtin.h"
#include "src/builtin/overload.h"
#include "src/builtin/signature.h"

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

// The dimensions that each of `kTextureClassNames` comes in.
constexpr uint8_t kDimensionsOfClass[] = {0b111111, 0b10, 0b110110, 0b10, 0b1111, 0b10, 0b1111};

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
  for (const Signature& signature : SignaturesOf(op)) {
    if (signature.textures == 0) add(Rate(signature, arguments));
    for (unsigned kind = 0; kind < std::size(kDimensionsOfClass); ++kind) {
      if ((signature.textures & SetOf(kind)) == 0) continue;
      for (unsigned dimension = 0; dimension < std::size(ast::kDimensionNames); ++dimension) {
        if ((signature.dimensions & kDimensionsOfClass[kind] & SetOf(dimension)) == 0) continue;
        Signature instance = Specialize(signature, static_cast<ast::TextureDimension>(dimension));
        instance.textures = SetOf(kind);
        add(Rate(instance, arguments));
      }
    }
  }
  return candidates;
}

// Writes a signature as the spec would.
class SignaturePrinter {
 public:
  SignaturePrinter(const Signature& signature, Formatter& out) : signature_(signature), out_(out) {}

  void Print(ast::Op op) {
    const Pattern* parameters = signature_.parameters;
    if (Has(op, kOperator)) {
      if (signature_.count == 2) PrintType(parameters[0]);
      Append(signature_.count == 2 ? " " : "", NameOf(op), signature_.count == 2 ? " " : "");
      PrintType(parameters[signature_.count - 1]);
    } else {
      Append(NameOf(op), signature_.templated ? "<X>(" : "(");
      for (size_t i = 0; i < signature_.count; ++i) {
        Append(i == signature_.required ? "[" : "", i == 0 ? "" : ", ");
        if (parameters[i].name != kUnnamed) Append(kParameterNames[parameters[i].name], ": ");
        PrintType(parameters[i]);
      }
      Append(signature_.required < signature_.count ? "])" : ")");
    }
    if (signature_.result.form != Form::kVoid) {
      Append(" -> ");
      PrintType(signature_.result);
    }
    PrintConstraints(op);
  }

 private:
  template <typename... Pieces>
  void Append(Pieces... pieces) {
    (out_ << ... << pieces);
  }

  void PrintComponent(uint8_t component) {
    if (component == kScalarS && std::has_single_bit(signature_.scalars)) {
      component = static_cast<uint8_t>(BestOf(signature_.scalars));
    }
    names_s_ |= component == kScalarS;
    Append(component == kEitherInteger ? "i32|u32"
           : component == kExponent    ? "i32"
                                       : kComponentNames[component]);
  }

  void PrintLanes(const Pattern& pattern) {
    if (pattern.rows == 1) return PrintComponent(pattern.component);
    if (pattern.rows == kExtentOfT) {
      names_t_ = true;
      Append("T");
      if (pattern.component == kScalarS) return;
    } else if (pattern.columns == 1) {
      Append("vec", kExtentNames[pattern.rows]);
    } else {
      Append("mat", kExtentNames[pattern.columns], "x", kExtentNames[pattern.rows]);
    }
    Append("<");
    PrintComponent(pattern.component);
    Append(">");
  }

  void PrintTexture() {
    const std::string_view dimension =
        ast::kDimensionNames[std::countr_zero(signature_.dimensions)];
    const std::string_view kind = kTextureClassNames[std::countr_zero(signature_.textures)];
    if (kind == "external") return Append("texture_external");
    if (kind.ends_with("able")) {
      return Append("texture_storage_", dimension, "<F, ", kind == "readable" ? "read" : "write",
                    "|read_write>");
    }
    Append("texture_");
    if (kind != "sampled") Append(kind, "_");
    Append(dimension);
    if (kind.starts_with("depth")) return;
    Append("<");
    PrintComponent(kScalarS);
    Append(">");
  }

  void PrintType(const Pattern& pattern) {
    if (pattern.form == Form::kTexture) return PrintTexture();
    const std::string_view name = ast::NameOf(kFormNames, pattern.form);
    Append(name);
    if (!name.empty() && name.back() != '<') return;
    PrintLanes(pattern);
    for (const char letter : name) {
      if (letter == '<') Append('>');
    }
  }

  void PrintConstraints(ast::Op op) {
    if (op == ast::Op::kWorkgroupUniformLoad && !names_s_) Append(", where X is constructible");
    if (!names_t_ && !names_s_) return;
    if (signature_.textures != 0) return Append(", where S is the type of the texture's channels");
    Append(names_t_ && names_s_ ? ", where T is S or vecN<S> and S is "
           : names_t_           ? ", where T is a scalar or vector of "
                                : ", where S is ");
    for (ScalarSet rest = signature_.scalars & kConcreteScalars; rest != 0;) {
      Append(ast::NameOf(kComponentNames, BestOf(rest)));
      rest &= static_cast<ScalarSet>(rest - 1);
      if (rest != 0) Append(std::has_single_bit(rest) ? " or " : ", ");
    }
    if (op == ast::Op::kBitcast) Append(", and so is X, of the same size");
  }

  const Signature& signature_;
  Formatter& out_;
  bool names_t_ = false;
  bool names_s_ = false;
};

// Notes the conversion that would get past the candidate's first misfit, if one would.
void SuggestRepair(Report report, const Candidate& candidate, ast::Expressions arguments) {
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
      return SuggestConversion(report, arguments[i],
                               WithScalar(type, BestOf(scalars & kConcreteScalars)));
    }
    // `step(0.5, v)`: the scalar is the one to repeat.
    if (type->IsScalar() && misfit->type->Is(ast::TypeKind::kVector) &&
        candidate.signature.lanewise && (scalars & kConcreteScalars) != 0) {
      return SuggestConversion(report, arguments[i],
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
      return SuggestConversion(report, misfit, attempt.ParameterType(parameter, any));
    }
  }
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

void SuggestConversion(Report report, const ast::Expression* argument, const ast::Type* wanted) {
  // A vector's constructor repeats a scalar, but does not also convert it.
  if (argument->type->IsScalar() && !wanted->IsScalar() &&
      !Converts(argument->type, wanted->element)) {
    report.Note(argument->span, "this is '{}'; to convert it, write '{}({}(...))'", argument->type,
                wanted, wanted->element);
    return;
  }
  report.Note(argument->span, "this is '{}'; to convert it, write '{}(...)'", argument->type,
              wanted);
}

void ReportMismatch(ast::Op op, const ast::Type* template_argument, ast::Expressions arguments,
                    Span span, Diagnostics& diagnostics) {
  if (HasErrorType(arguments)) return;
  if (diagnostics.full()) {
    diagnostics.Error(span, kCode, "");
    return;
  }
  Report report = ReportCall(op, template_argument, arguments, span, diagnostics);
  const Ranking candidates = RankCandidates(op, arguments);
  const Candidate& best = candidates[0];
  if (op == ast::Op::kAtan && arguments.size() == 2) {
    report.Note(span, "did you mean 'atan2'?");
  } else if (op == ast::Op::kSelect && arguments.size() == 3 && arguments[0]->type->IsBool() &&
             !arguments[2]->type->IsBool()) {
    report.Note(arguments[0]->span,
                "the condition goes last: 'select(if_false, if_true, condition)'");
  } else if (best.first_misfit < arguments.size() && arguments.size() >= best.signature.required &&
             arguments.size() <= best.signature.count) {
    SuggestRepair(report, best, arguments);
  }
  for (const Candidate& candidate : candidates) {
    if (candidate.score < best.score - 8) break;  // It is for another texture, or there is none.
    report.Note(kNowhere, "candidate: {}",
                [&](Formatter& out) { SignaturePrinter(candidate.signature, out).Print(op); });
  }
}

}  // namespace umber::builtin
