// SPDX-License-Identifier: Apache-2.0
//
// The printer's statements. WGSL has two kinds of jump that C-like targets lack, and each becomes a
// `break` that a flag carries on.
//
// FXC refuses a `continue` inside a `switch`, and several drivers get it wrong:
//
//   switch x { case 1 { continue; } ... }    bool continued = false;
//                                            switch (x) { case 1: { continued = true; break; } ...
//                                            } if (continued) { continue; }
//
// A continuing block that does not fit in the header of a `for` follows the body. Copying it to
// each `continue` would make output grow exponentially with nesting, so the body is left instead:
//
//   loop {                                   while (true) {
//     let a = ...;                             const int a = ...;
//                                              bool broke = false;
//                                              do {
//     if b { continue; }                         if (b) { break; }
//     if c { break; }                            if (c) { broke = true; break; }
//                                              } while (false);
//                                              if (broke) { break; }
//     continuing { f(a); }                     f(a);
//   }                                        }

#include <algorithm>

#include "src/writer/text/printer.h"

namespace umber::writer::text {

using ast::StatementKind;

void Printer::PrintDeclare(const ast::Variable& variable) {
  if (variable.kind == ast::DeclarationKind::kLet) out_ << "const ";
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

void Printer::PrintStatements(ast::Statements statements) {
  for (const ast::Statement* statement : statements) {
    StartLine(statement->span);
    PrintStatement(*statement);
  }
}

void Printer::PrintStatement(const ast::Statement& statement) {
  switch (statement.kind) {
    case StatementKind::kBlock:
      out_.Truncate(out_.size() - 1);  // The brace brings a space of its own.
      return PrintBlock(statement.As<ast::Block>());
    case StatementKind::kIf: return PrintIf(statement.As<ast::IfElse>());
    case StatementKind::kSwitch: return PrintSwitch(statement.As<ast::Switch>());
    case StatementKind::kLoop: return PrintLoop(statement.As<ast::Loop>());
    case StatementKind::kBreak:
    case StatementKind::kContinue: return PrintJump(statement.kind);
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
  const bool flagged = statement.Has(ast::kContinues) && statement.Has(ast::kNext);
  const Exit exit = {ExitKind::kSwitch, flagged ? DeclareFlag("continued") : "", exit_};
  exit_ = &exit;
  if (statement.clauses.size() == 1) {
    // FXC miscompiles a switch that has only a default.
    out_ << "do";
    PrintBlock(*statement.clauses[0].body);
    out_ << " while (false);";
  } else {
    out_ << "switch (";
    Print(statement.selector);
    out_ << ')';
    OpenBrace();
    for (const ast::Clause& clause : statement.clauses) PrintClause(clause);
    CloseBrace();
  }
  exit_ = exit.outer;
  if (statement.Has(ast::kContinues)) PrintJumpIf(exit.flag, StatementKind::kContinue);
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
  const ast::Statements body = clause.body->statements;
  const size_t scope = names_.EnterScope();
  OpenBrace();
  PrintStatements(body);
  // FXC takes a clause that ends in anything but a jump for a fall-through.
  const StatementKind last = body.empty() ? StatementKind::kBlock : body.back()->kind;
  if (last != StatementKind::kBreak && last != StatementKind::kContinue &&
      last != StatementKind::kReturn) {
    NewLine() << "break;";
  }
  CloseBrace();
  names_.LeaveScope(scope);
}

// The initializer's name stays taken after the loop, as that is its scope in older HLSL.
void Printer::PrintLoop(const ast::Loop& loop) {
  const ast::Statement* initializer = loop.initializer;
  if (initializer != nullptr) {
    NameOf(*initializer->As<ast::Declare>().variable);
    if (!FitsInForHeader(*initializer)) {
      PrintStatement(*std::exchange(initializer, nullptr));
      NewLine();
    }
  }
  const Exit exit = {ExitKind::kLoop, "", exit_};
  exit_ = &exit;
  if (ContinuingFitsInHeader(loop)) {
    PrintLoopHeader(loop, initializer,
                    loop.continuing != nullptr ? loop.continuing->statements : ast::Statements());
    PrintBlock(*loop.body);
  } else {
    PrintLoopHeader(loop, initializer, {});
    PrintBodyThenContinuing(loop);
  }
  exit_ = exit.outer;
}

bool Printer::ContinuingFitsInHeader(const ast::Loop& loop) {
  if (loop.break_if != nullptr) return false;
  if (loop.continuing == nullptr) return true;
  const ast::Statements steps = loop.continuing->statements;
  if (steps.size() > 2) return false;
  return std::all_of(steps.begin(), steps.end(), [&](const ast::Statement* step) {
    if (const auto* assign = step->If<ast::Assign>()) {
      return NamesOnlyDeclaredLocals(assign->target) && NamesOnlyDeclaredLocals(assign->value) &&
             assign->value->type->HasLanes() && FitsInForHeader(*step);
    }
    // WebGL refuses a call with no result beside a comma.
    const auto* evaluate = step->If<ast::Evaluate>();
    return evaluate != nullptr && steps.size() == 1 && NamesOnlyDeclaredLocals(evaluate->call) &&
           FitsInForHeader(*step);
  });
}

// A local is named when its declaration is printed.
bool Printer::NamesOnlyDeclaredLocals(const ast::Expression* expression) const {
  if (const ast::Variable* variable = ast::VariableOf(expression)) {
    return variable->module_scope || !variable_names_[variable->id].empty();
  }
  bool declared = true;
  ast::ForEachChild(*expression, [&](const ast::Expression* child) {
    declared = declared && NamesOnlyDeclaredLocals(child);
  });
  return declared;
}

void Printer::PrintLoopHeader(const ast::Loop& loop, const ast::Statement* initializer,
                              ast::Statements steps) {
  PrintLoopAttributes(loop);
  if (initializer == nullptr && steps.empty()) {
    out_ << "while (";
    if (loop.condition != nullptr) {
      Print(loop.condition);
    } else {
      out_ << "true";
    }
    out_ << ')';
    return;
  }
  out_ << "for (";
  if (initializer != nullptr) PrintSimpleStatement(*initializer);
  out_ << ';';
  if (loop.condition != nullptr) {
    out_ << ' ';
    Print(loop.condition);
  }
  out_ << ';';
  for (size_t i = 0; i < steps.size(); ++i) {
    out_ << (i == 0 ? " " : ", ");
    PrintSimpleStatement(*steps[i]);
  }
  out_ << ')';
}

void Printer::PrintBodyThenContinuing(const ast::Loop& loop) {
  // WGSL lets the continuing block see only what is declared before the first `continue`.
  const ast::Statements body = loop.body->statements;
  const auto first_continue = std::find_if(
      body.begin(), body.end(), [](const ast::Statement* s) { return s->Has(ast::kContinues); });
  const ast::Statements rest(first_continue, body.end());

  const size_t scope = names_.EnterScope();
  OpenBrace();
  PrintStatements({body.begin(), first_continue});
  if (!rest.empty()) {
    const bool breaks = std::any_of(rest.begin(), rest.end(),
                                    [](const ast::Statement* s) { return s->Has(ast::kBreaks); });
    NewLine();
    const Exit exit = {ExitKind::kBodyBeforeContinuing, breaks ? DeclareFlag("broke") : "", exit_};
    exit_ = &exit;
    out_ << "do";
    OpenBrace();
    PrintStatements(rest);
    CloseBrace();
    out_ << " while (false);";
    exit_ = exit.outer;
    if (breaks) PrintJumpIf(exit.flag, StatementKind::kBreak);
  }
  if (loop.body->Has(ast::kNext) || !rest.empty()) {
    if (loop.continuing != nullptr) PrintStatements(loop.continuing->statements);
    if (loop.break_if != nullptr) {
      StartLine(loop.break_if->span);
      out_ << "if (";
      Print(loop.break_if);
      out_ << ") { break; }";
    }
  }
  CloseBrace();
  names_.LeaveScope(scope);
}

void Printer::PrintJump(StatementKind jump) {
  const bool continues = jump == StatementKind::kContinue;
  if (continues && exit_->kind == ExitKind::kLoop) {
    out_ << "continue;";
    return;
  }
  if (continues == (exit_->kind == ExitKind::kSwitch) && !exit_->flag.empty()) {
    out_ << exit_->flag << " = true;";
    NewLine();
  }
  out_ << "break;";
}

std::string_view Printer::DeclareFlag(std::string_view hint) {
  const std::string_view flag = names_.NewGenerated(hint);
  out_ << "bool " << flag << " = false;";
  NewLine();
  return flag;
}

// With no flag, the jump is the only way to get here.
void Printer::PrintJumpIf(std::string_view flag, StatementKind jump) {
  NewLine();
  if (flag.empty()) return PrintJump(jump);
  out_ << "if (" << flag << ')';
  OpenBrace();
  NewLine();
  PrintJump(jump);
  CloseBrace();
}

}  // namespace umber::writer::text
