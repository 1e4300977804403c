// SPDX-License-Identifier: Apache-2.0
//
// Prints directives, declarations and statements.
#include "src/writer/wgsl/printer.h"

#include <cstddef>
#include <iterator>

#include "src/builtin/builtin.h"
#include "src/writer/wgsl/expressions.h"

namespace umber::writer::wgsl {
namespace {

using ast::DeclarationKind;
using ast::Op;
using ast::StatementKind;

class SourcePrinter : ExpressionPrinter {
 public:
  SourcePrinter(const ast::Module& module, Layout layout, Arena& arena)
      : ExpressionPrinter(*module.symbols, layout, arena), module_(module) {}

  std::string_view Run() {
    PrintDirectives();
    // A declaration of one line follows another with no blank line between.
    bool after_block = true;
    for (const ast::Declaration* declaration : module_.declarations) {
      const bool is_block = declaration->kind == DeclarationKind::kFunction ||
                            declaration->kind == DeclarationKind::kStruct;
      if (out_.size() != 0 && (is_block || after_block)) NewLine();
      after_block = is_block;
      PrintDeclaration(*declaration);
      NewLine();
    }
    return out_.view();
  }

 private:
  void PrintDirectives() {
    const auto print_extensions = [this](std::string_view keyword, ExtensionSet extensions) {
      for (size_t i = 0; i < std::size(ast::kExtensionNames); ++i) {
        if (!extensions.Has(static_cast<Extension>(i))) continue;
        Put(keyword);
        Put(ast::kExtensionNames[i]);
        out_ << ';';
        NewLine();
      }
    };
    print_extensions("enable", module_.enabled);
    print_extensions("requires", module_.required);
    for (const ast::DiagnosticControl& control : module_.diagnostic_controls) {
      Put("diagnostic");
      PrintControl(control);
      out_ << ';';
      NewLine();
    }
  }

  void PrintControl(const ast::DiagnosticControl& control) {
    out_ << '(' << ast::NameOf(ast::kSeverityControlNames, control.severity);
    PutThenSpace(",");
    if (!control.rule_prefix.empty()) out_ << control.rule_prefix << '.';
    out_ << control.rule_name << ')';
  }

  void PrintAttributes(ast::Attributes attributes) {
    for (const ast::Attribute& attribute : attributes) {
      const auto print_names = [this](std::string_view first, std::string_view second) {
        out_ << '(' << first;
        if (!second.empty()) PutThenSpace(",");
        out_ << second << ')';
      };
      out_ << '@' << ast::NameOf(ast::kAttributeNames, attribute.kind);
      if (attribute.kind == ast::AttributeKind::kDiagnostic) {
        PrintControl(*attribute.control);
      } else if (attribute.kind == ast::AttributeKind::kBuiltin) {
        print_names(ast::NameOf(ast::kBuiltinValueNames, attribute.builtin),
                    ast::NameOf(ast::kDepthModeNames, attribute.depth_mode));
      } else if (attribute.kind == ast::AttributeKind::kEarlyDepthTest) {
        print_names(ast::NameOf(ast::kDepthModeNames, attribute.depth_mode), "");
      } else if (attribute.kind == ast::AttributeKind::kInterpolate) {
        print_names(ast::NameOf(ast::kInterpolationNames, attribute.interpolation),
                    ast::NameOf(ast::kSamplingNames, attribute.sampling));
      } else if (!attribute.arguments.empty()) {
        PrintArguments(attribute.arguments);
      }
      Space();
    }
  }

  void PrintDeclaration(const ast::Declaration& declaration) {
    switch (declaration.kind) {
      case DeclarationKind::kFunction: return PrintFunction(declaration.As<ast::Function>());
      case DeclarationKind::kStruct: return PrintStruct(declaration.As<ast::StructDeclaration>());
      case DeclarationKind::kAlias:
        Put("alias");
        Put(declaration.name);
        PutSpaced("=");
        PrintWhole(declaration.As<ast::Alias>().written_type);
        break;
      case DeclarationKind::kConstAssert:
        PrintAfter("const_assert", declaration.As<ast::ModuleAssert>().condition);
        break;
      default: PrintVariable(declaration.As<ast::Variable>()); break;
    }
    out_ << ';';
  }

  void PrintVariable(const ast::Variable& variable) {
    constexpr std::string_view kKeywords[] = {"var", "let", "const", "override"};
    PrintAttributes(variable.attributes);
    if (variable.kind != DeclarationKind::kParameter) Put(ast::NameOf(kKeywords, variable.kind));
    if (variable.written_space != nullptr) {
      const ast::Expression* arguments[] = {variable.written_space, variable.written_access};
      PrintTemplateList({arguments, variable.written_access != nullptr ? 2U : 1U});
      Space();
    }
    Put(variable.name);
    if (variable.written_type != nullptr) {
      PutThenSpace(":");
      PrintWhole(variable.written_type);
    }
    if (variable.initializer != nullptr) {
      PutSpaced("=");
      PrintWhole(variable.initializer);
    }
  }

  void PrintStruct(const ast::StructDeclaration& declaration) {
    Put("struct");
    PutThenSpace(declaration.name);
    OpenBrace();
    for (const ast::MemberDeclaration& member : declaration.members) {
      NewLine();
      PrintAttributes(member.attributes);
      Put(member.name);
      PutThenSpace(":");
      PrintWhole(member.written_type);
      if (!compact_ || &member != &declaration.members.back()) out_ << ',';
    }
    CloseBrace();
  }

  void PrintFunction(const ast::Function& function) {
    PrintAttributes(function.attributes);
    if (!function.attributes.empty() && !compact_) {
      out_.Truncate(out_.size() - 1);
      NewLine();
    }
    Put("fn");
    Put(function.name);
    out_ << '(';
    for (const ast::Variable* parameter : function.parameters) {
      if (parameter != function.parameters[0]) PutThenSpace(",");
      PrintVariable(*parameter);
    }
    out_ << ')';
    if (function.written_return_type != nullptr) {
      PutSpaced("->");
      PrintAttributes(function.return_attributes);
      PrintWhole(function.written_return_type);
    }
    PrintBody(*function.body);
  }

  void PrintBody(const ast::Block& block) {
    Space();
    OpenBlock(block);
    CloseBrace();
  }

  void OpenBlock(const ast::Block& block) {
    PrintAttributes(block.attributes);
    OpenBrace();
    for (const ast::Statement* statement : block.statements) {
      NewLine();
      if (PrintStatement(*statement)) out_ << ';';
    }
  }

  // Returns whether it needs a semicolon.
  bool PrintStatement(const ast::Statement& statement) {
    switch (statement.kind) {
      case StatementKind::kBlock:
        OpenBlock(statement.As<ast::Block>());
        CloseBrace();
        return false;
      case StatementKind::kIf: PrintIf(statement.As<ast::IfElse>()); return false;
      case StatementKind::kSwitch: PrintSwitch(statement.As<ast::Switch>()); return false;
      case StatementKind::kLoop: PrintLoop(statement.As<ast::Loop>()); return false;
      case StatementKind::kDeclare: PrintVariable(*statement.As<ast::Declare>().variable); break;
      case StatementKind::kAssign: PrintAssignment(statement.As<ast::Assign>()); break;
      case StatementKind::kEvaluate: PrintWhole(statement.As<ast::Evaluate>().call); break;
      case StatementKind::kBreak: Put("break"); break;
      case StatementKind::kContinue: Put("continue"); break;
      case StatementKind::kDiscard: Put("discard"); break;
      case StatementKind::kReturn: PrintAfter("return", statement.As<ast::Return>().value); break;
      case StatementKind::kConstAssert:
        PrintAfter("const_assert", statement.As<ast::ConstAssert>().condition);
        break;
      default: break;  // The other kinds belong to the lowered form.
    }
    return true;
  }

  void PrintAfter(std::string_view keyword, const ast::Expression* expression) {
    Put(keyword);
    if (expression == nullptr) return;
    Space();
    PrintWhole(expression);
  }

  void PrintAssignment(const ast::Assign& assign) {
    assign.target != nullptr ? PrintWhole(assign.target) : Put("_");
    if (assign.value == nullptr) return Put(assign.op == Op::kAdd ? "++" : "--");
    Space();
    if (assign.op != Op::kStore) out_ << builtin::NameOf(assign.op);
    PutThenSpace("=");
    PrintWhole(assign.value);
  }

  void PrintIf(const ast::IfElse& first) {
    PrintAttributes(first.attributes);
    const ast::Statement* rest = &first;
    while (const auto* clause = rest->If<ast::IfElse>()) {
      PrintAfter("if", clause->condition);
      PrintBody(*clause->body);
      rest = clause->otherwise;
      if (rest == nullptr) return;
      PutSpaced("else");
    }
    PrintStatement(*rest);
  }

  void PrintSwitch(const ast::Switch& statement) {
    PrintAttributes(statement.attributes);
    PrintAfter("switch", statement.selector);
    Space();
    PrintAttributes(statement.body_attributes);
    OpenBrace();
    for (const ast::Clause& clause : statement.clauses) {
      NewLine();
      if (clause.selectors.size() != 1 || clause.selectors[0] != nullptr) PutThenSpace("case");
      PrintList(clause.selectors);
      PrintBody(*clause.body);
    }
    CloseBrace();
  }

  void PrintLoop(const ast::Loop& loop) {
    PrintAttributes(loop.attributes);
    if (loop.form != ast::LoopForm::kLoop) {
      loop.form == ast::LoopForm::kFor ? PrintForHeader(loop) : PrintAfter("while", loop.condition);
      return PrintBody(*loop.body);
    }
    PutThenSpace("loop");
    OpenBlock(*loop.body);
    if (loop.continuing != nullptr) {
      NewLine();
      PutThenSpace("continuing");
      OpenBlock(*loop.continuing);
      if (loop.break_if != nullptr) {
        NewLine();
        PrintAfter("break if", loop.break_if);
        out_ << ';';
      }
      CloseBrace();
    }
    CloseBrace();
  }

  void PrintForHeader(const ast::Loop& loop) {
    PutThenSpace("for");
    out_ << '(';
    if (loop.initializer != nullptr) PrintStatement(*loop.initializer);
    PrintAfter(";", loop.condition);
    out_ << ';';
    if (loop.continuing != nullptr) {
      Space();
      PrintStatement(*loop.continuing->statements[0]);
    }
    out_ << ')';
  }

  const ast::Module& module_;
};

}  // namespace

std::string_view Print(const ast::Module& module, Layout layout, Arena& arena) {
  return SourcePrinter(module, layout, arena).Run();
}

}  // namespace umber::writer::wgsl
