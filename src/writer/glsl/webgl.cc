// SPDX-License-Identifier: Apache-2.0
//
// What only WebGL asks of the printer: the constants of flat types, and errors for what is past the
// browsers' limits. Those are Chromium's, and no rewrite here avoids them.

#include <algorithm>
#include <bit>

#include "src/transform/traits.h"
#include "src/writer/glsl/printer.h"

namespace umber::writer::glsl {
namespace {

using ast::StatementKind;

constexpr uint64_t kMostVariableWords = 16383;
constexpr uint32_t kMostCallDepth = 256;
constexpr size_t kMostParameters = 255;
// Of the browser's tree, below a function's body. Statements and expressions both count.
constexpr uint32_t kMostTreeDepth = 254;

// Follows each function as deep as the browser will.
class DepthChecker {
 public:
  explicit DepthChecker(const Job& job)
      : job_(job), call_depths_(job.arena.NewArray<uint32_t>(job.lowered.function_count)) {}

  void Run() {
    for (const ast::Function* function : job_.lowered.functions) {
      deepest_callee_ = 0;
      CheckBlock(*function->body, 0);
      call_depths_[function->id] = deepest_callee_ + 1;
      if (function->parameters.size() > kMostParameters) {
        Report(function->span, "functions of more than 255 parameters");
      }
      if (deepest_callee_ >= kMostCallDepth) Report(function->span, "calls that nest this deep");
    }
  }

 private:
  void Report(Span span, std::string_view what) {
    if (job_.diagnostics.has_errors()) return;
    job_.diagnostics.Error(span, "unsupported", "WebGL has no {}", what);
  }

  void CheckExpression(const ast::Expression* expression, uint32_t depth) {
    if (expression == nullptr) return;
    if (expression->op != ast::Op::kLoad) ++depth;
    if (depth > kMostTreeDepth) return Report(span_, "statements that nest this deep");
    if (expression->op == ast::Op::kCall) {
      const ast::Function& callee = ast::CalleeOf(expression->As<ast::Call>());
      deepest_callee_ = std::max(deepest_callee_, call_depths_[callee.id]);
    }
    ForEachChild(*expression, [&](const ast::Expression* child) { CheckExpression(child, depth); });
  }

  void CheckBlock(const ast::Block& block, uint32_t depth) {
    for (const ast::Statement* statement : block.statements) CheckStatement(statement, depth);
  }

  void CheckStatement(const ast::Statement* statement, uint32_t depth) {
    if (statement == nullptr) return;
    span_ = statement->span;
    if (++depth > kMostTreeDepth) return Report(span_, "statements that nest this deep");
    switch (statement->kind) {
      case StatementKind::kBlock: return CheckBlock(statement->As<ast::Block>(), depth);
      case StatementKind::kDeclare:
        return CheckExpression(statement->As<ast::Declare>().variable->initializer, depth + 1);
      case StatementKind::kAssign:
        CheckExpression(statement->As<ast::Assign>().target, depth);
        return CheckExpression(statement->As<ast::Assign>().value, depth);
      case StatementKind::kEvaluate:
        return CheckExpression(statement->As<ast::Evaluate>().call, depth - 1);
      case StatementKind::kReturn:
        return CheckExpression(statement->As<ast::Return>().value, depth);
      case StatementKind::kIf: {
        const auto& branch = statement->As<ast::IfElse>();
        CheckExpression(branch.condition, depth);
        CheckStatement(branch.body, depth);
        // The browser puts a block around an `else if`.
        const bool chains =
            branch.otherwise != nullptr && branch.otherwise->kind == StatementKind::kIf;
        return CheckStatement(branch.otherwise, chains ? depth + 1 : depth);
      }
      case StatementKind::kSwitch:
        CheckExpression(statement->As<ast::Switch>().selector, depth);
        for (const ast::Clause& clause : statement->As<ast::Switch>().clauses) {
          CheckStatement(clause.body, depth + 1);
        }
        return;
      case StatementKind::kLoop: {
        const auto& loop = statement->As<ast::Loop>();
        CheckStatement(loop.initializer, depth);
        CheckExpression(loop.condition, depth);
        CheckStatement(loop.continuing, depth);
        return CheckStatement(loop.body, depth);
      }
      default: return;
    }
  }

  const Job& job_;
  std::span<uint32_t> call_depths_;  // By function. Each counts itself.
  uint32_t deepest_callee_ = 0;      // Of the function in hand.
  Span span_ = kNowhere;             // Of the statement in hand.
};

void PutValue(WebGlTypes& types, Arena& arena, const ast::Value& value, std::span<uint32_t> words) {
  const ast::Type& type = *value.type;
  if (ast::IsZero(value)) return;
  if (type.HasLanes()) {
    for (uint32_t i = 0; i < type.lanes(); ++i) {
      words[i] = type.IsFloat()
                     ? std::bit_cast<uint32_t>(static_cast<float>(value.lanes[i].AsFloat()))
                     : static_cast<uint32_t>(value.lanes[i].bits);
    }
    return;
  }
  for (uint32_t i = 0; i < CountParts(type); ++i) {
    PutValue(types, arena, *ast::ElementOf(arena, &value, i),
             words.subspan(types.OffsetOf(type, i)));
  }
}

// `constant` is a value, the name of a `const`, or constructed from those.
void PutConstant(WebGlTypes& types, Arena& arena, const ast::Expression& constant,
                 std::span<uint32_t> words) {
  if (const ast::Variable* named = ast::VariableOf(&constant)) {
    return PutConstant(types, arena, *named->initializer, words);
  }
  if (const ast::Value* value = ast::ValueOf(&constant))
    return PutValue(types, arena, *value, words);
  const ast::Expressions parts = constant.As<ast::Call>().arguments;
  for (uint32_t i = 0; i < parts.size(); ++i) {
    PutConstant(types, arena, *parts[i], words.subspan(types.OffsetOf(*constant.type, i)));
  }
}

}  // namespace

void Printer::PrintFlatConstant(const ast::Expression& constant) {
  if (!FitsWebGl(*constant.type)) return;
  const std::span words = job_.arena.NewArray<uint32_t>(webgl_types_.CountWords(*constant.type));
  PutConstant(webgl_types_, job_.arena, constant, words);
  PrintType(*constant.type);
  for (size_t i = 0; i < words.size(); ++i) out_ << (i == 0 ? "(" : ", ") << words[i] << 'u';
  out_ << ')';
}

// Only the first variable that is too large is reported.
bool Printer::FitsWebGl(const ast::Type& type) {
  if (webgl_types_.CountWords(type) <= kMostVariableWords) return true;
  if (!job_.diagnostics.has_errors()) {
    job_.diagnostics.Error(span_, "unsupported", "WebGL has no variables of 64 KiB or more");
  }
  return false;
}

void Printer::CheckWebGlDepths() const { DepthChecker(job_).Run(); }

}  // namespace umber::writer::glsl
