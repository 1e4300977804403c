// SPDX-License-Identifier: Apache-2.0
//
// The printer's statements. It counts on the transforms `switch-continues` and `continuing-blocks`,
// after which every jump and loop has a form in C.

#include <utility>

#include "src/base/inlining.h"
#include "src/writer/text/printer.h"

namespace umber::writer::text {

using ast::StatementKind;

UMBER_FLATTEN void Printer::PrintDeclare(const ast::Variable& variable) {
  if (dialect_.has_const_locals && variable.kind == ast::DeclarationKind::kLet) out_ << "const ";
  PrintDeclarator(*variable.type, NameOf(variable));
  if (variable.initializer == nullptr) return;
  out_ << " = ";
  Print(variable.initializer);
}

void Printer::PrintAssign(const ast::Assign& assign) {
  Print(assign.target);
  out_ << " = ";
  Print(assign.value);
}

void Printer::PrintEvaluate(const ast::Expression& call) { Print(&call); }

void Printer::PrintSimpleStatement(const ast::Statement& statement) {
  if (const auto* assign = statement.If<ast::Assign>()) return PrintAssign(*assign);
  if (const auto* declare = statement.If<ast::Declare>()) return PrintDeclare(*declare->variable);
  PrintEvaluate(*statement.As<ast::Evaluate>().call);
}

UMBER_NOINLINE void Printer::PrintStatements(ast::Statements statements) {
  for (const ast::Statement* statement : statements) {
    // One that stands for nothing in the source has an empty span.
    if (statement->span.begin != statement->span.end) {
      span_ = statement->span;
      if (lines_ != nullptr) [[unlikely]] {
        PrintLineDirective(lines_->Find(span_.begin));
      }
    }
    NewLine();
    if (statement->kind == StatementKind::kDeclare || statement->kind == StatementKind::kAssign) {
      PrintSimpleStatement(*statement);
      out_ << ';';
    } else {
      PrintStatement(*statement);
    }
  }
}

UMBER_NOINLINE void Printer::PrintStatement(const ast::Statement& statement) {
  switch (statement.kind) {
    case StatementKind::kBlock:
      out_.Truncate(out_.size() - 1);  // The brace brings a space of its own.
      return PrintBlock(statement.As<ast::Block>());
    case StatementKind::kIf: return PrintIf(statement.As<ast::IfElse>());
    case StatementKind::kSwitch: return PrintSwitch(statement.As<ast::Switch>());
    case StatementKind::kLoop: return PrintLoop(statement.As<ast::Loop>());
    case StatementKind::kBreak: out_ << "break"; break;
    case StatementKind::kContinue: out_ << "continue"; break;
    case StatementKind::kDeclare:
    case StatementKind::kAssign:
    case StatementKind::kEvaluate: PrintSimpleStatement(statement); break;
    case StatementKind::kDiscard: PrintDiscard(); break;
    case StatementKind::kReturn:
      out_ << "return";
      if (const ast::Expression* value = statement.As<ast::Return>().value) {
        out_ << ' ';
        Print(value);
      }
      break;
    case StatementKind::kConstAssert:
    case StatementKind::kOutput: job_.arena.InternalError("a statement was not lowered");
  }
  out_ << ';';
}

void Printer::PrintBlock(const ast::Block& block) {
  const size_t scope = names_.EnterScope();
  OpenBrace();
  PrintStatements(block.statements);
  CloseBrace();
  names_.LeaveScope(scope);
}

void Printer::PrintIf(const ast::IfElse& first) {
  PrintIfAttributes(first);
  for (const ast::IfElse* branch = &first;; branch = &branch->otherwise->As<ast::IfElse>()) {
    out_ << "if (";
    Print(branch->condition);
    out_ << ')';
    PrintBlock(*branch->body);
    if (branch->otherwise == nullptr) return;
    out_ << " else";
    if (const auto* block = branch->otherwise->If<ast::Block>()) return PrintBlock(*block);
    out_ << ' ';
  }
}

void Printer::PrintSwitch(const ast::Switch& statement) {
  out_ << "switch (";
  Print(statement.selector);
  out_ << ')';
  OpenBrace();
  for (const ast::Clause& clause : statement.clauses) PrintClause(clause);
  CloseBrace();
}

void Printer::PrintClause(const ast::Clause& clause) {
  for (const ast::Expression* selector : clause.selectors) {
    if (selector == nullptr) {
      NewLine() << "default:";
    } else {
      NewLine() << "case ";
      PrintScalar(selector->type->kind, ast::ValueOf(selector)->lanes[0]);
      out_ << ':';
    }
  }
  const size_t scope = names_.EnterScope();
  OpenBrace();
  PrintStatements(clause.body->statements);
  if (clause.body->Has(ast::kNext)) NewLine() << "break;";
  CloseBrace();
  names_.LeaveScope(scope);
}

// The initializer's name stays taken after the loop, as that is its scope in older HLSL.
void Printer::PrintLoop(const ast::Loop& loop) {
  if (loop.break_if != nullptr) return PrintRunOnce(loop);
  PrintLoopAttributes(loop);
  if (loop.initializer != nullptr || loop.continuing != nullptr) {
    PrintForHeader(loop);
  } else if (loop.condition != nullptr) {
    out_ << "while (";
    Print(loop.condition);
    out_ << ')';
  } else {
    out_ << "while (true)";
  }
  PrintBlock(*loop.body);
}

void Printer::PrintForHeader(const ast::Loop& loop) {
  out_ << "for (";
  if (loop.initializer != nullptr) PrintSimpleStatement(*loop.initializer);
  out_ << ';';
  if (loop.condition != nullptr) {
    out_ << ' ';
    Print(loop.condition);
  }
  out_ << ';';
  if (loop.continuing != nullptr) {
    std::string_view separator = " ";
    for (const ast::Statement* step : loop.continuing->statements) {
      out_ << std::exchange(separator, ", ");
      PrintSimpleStatement(*step);
    }
  }
  out_ << ')';
}

// Only `RunOnce` leaves a `break if`, and its condition is always true.
void Printer::PrintRunOnce(const ast::Loop& loop) {
  if (ast::ValueOf(loop.break_if) == nullptr) job_.arena.InternalError("a loop was not lowered");
  out_ << "do";
  PrintBlock(*loop.body);
  out_ << " while (false);";
}

}  // namespace umber::writer::text
