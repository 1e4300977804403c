// SPDX-License-Identifier: Apache-2.0
//
// One line for each node, with its children indented below it.
#include "src/dump/source_tree.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "src/ast/names/symbol.h"
#include "src/base/formatter.h"
#include "src/base/limits.h"
#include "src/base/vector.h"

namespace umber::ast {
namespace {

std::string_view OperatorText(Op op) {
  switch (op) {
    case Op::kLoad: return "load";
    case Op::kAddressOf: return "&";
    case Op::kIndirection: return "*";
#define BUILTIN(Name, spelling, ...) \
  case Op::k##Name: return spelling;
#include "src/ast/builtins.def"
    default: return "";
  }
}

// Arrays and structs share their parts, so one in full could be far longer than its source.
void DescribeBriefly(const Value& value, Formatter& out) {
  if (value.type->HasLanes()) return DescribeLanes(value, out);
  out << (value.elements == nullptr ? "zero" : "(...)");
}

class TreeDumper {
 public:
  TreeDumper(const Module& module, Arena& arena) : module_(module), text_(arena), out_(text_) {}

  std::string_view Run() {
    Node({"module"}, [&] {
      for (size_t i = 0; i < std::size(kExtensionNames); ++i) {
        if (module_.enabled.Has(static_cast<Extension>(i))) Line({"enable ", kExtensionNames[i]});
        if (module_.required.Has(static_cast<Extension>(i)))
          Line({"requires ", kExtensionNames[i]});
      }
      for (const DiagnosticControl& control : module_.diagnostic_controls) DumpControl("", control);
      for (const Declaration* declaration : module_.declarations) DumpDeclaration(*declaration);
    });
    if (text_.size() > limits::kOutputBytes) out_ << "(cut at the output size limit)\n";
    return {text_.data(), text_.size()};
  }

 private:
  using Pieces = std::initializer_list<Piece>;

  [[gnu::noinline]] void Line(Pieces pieces, const Type* type = nullptr) {
    if (text_.size() > limits::kOutputBytes) return;
    // Past this, a line says how deep it is, so that the dump grows linearly.
    constexpr size_t kDeepestIndent = 32;
    const size_t indent = 2 * std::min(depth_, kDeepestIndent);
    std::fill_n(text_.Extend(indent), indent, ' ');
    if (depth_ > kDeepestIndent) out_ << '[' << depth_ << "] ";
    for (const Piece& piece : pieces) out_.Fill("{}", {piece});
    if (type != nullptr) out_ << ": " << type;
    out_ << '\n';
  }

  template <typename Children>
  void Node(Pieces pieces, Children children, const Type* type = nullptr) {
    Line(pieces, type);
    ++depth_;
    children();
    --depth_;
  }

  void DumpControl(std::string_view sigil, const DiagnosticControl& control) {
    Line({sigil, "diagnostic ", NameOf(kSeverityControlNames, control.severity), " ",
          control.rule_prefix, control.rule_prefix.empty() ? "" : ".", control.rule_name});
  }

  void DumpAttributes(Attributes attributes) {
    for (const Attribute& attribute : attributes) {
      if (attribute.control != nullptr) {
        DumpControl("@", *attribute.control);
        continue;
      }
      Node({"@", NameOf(kAttributeNames, attribute.kind)}, [&] {
        for (const std::string_view name : {NameOf(kBuiltinValueNames, attribute.builtin),
                                            NameOf(kDepthModeNames, attribute.depth_mode),
                                            NameOf(kInterpolationNames, attribute.interpolation),
                                            NameOf(kSamplingNames, attribute.sampling)}) {
          if (!name.empty()) Line({name});
        }
        for (const Expression* argument : attribute.arguments) DumpExpression(argument);
      });
    }
  }

  void DumpDeclaration(const Declaration& declaration) {
    switch (declaration.kind) {
      case DeclarationKind::kFunction: return DumpFunction(declaration.As<Function>());
      case DeclarationKind::kStruct: return DumpStruct(declaration.As<StructDeclaration>());
      case DeclarationKind::kAlias:
        return Line({"alias ", declaration.name}, declaration.As<Alias>().type);
      case DeclarationKind::kConstAssert:
        return DumpLabelled("const_assert", declaration.As<ModuleAssert>().condition);
      default: return DumpVariable(declaration.As<Variable>());
    }
  }

  void DumpVariable(const Variable& variable) {
    constexpr std::string_view kKeywords[] = {"var", "let", "const", "override", "parameter"};
    const auto children = [&] {
      DumpAttributes(variable.attributes);
      DumpExpression(variable.initializer);
    };
    if (variable.kind == DeclarationKind::kVar) {
      Node({"var<", NameOf(kAddressSpaceNames, variable.space), ", ",
            NameOf(kAccessNames, variable.access), "> ", variable.name},
           children, variable.type);
    } else {
      Node({NameOf(kKeywords, variable.kind), " ", variable.name}, children, variable.type);
    }
  }

  void DumpStruct(const StructDeclaration& declaration) {
    const Struct& type = declaration.type->AsStruct();
    Node({"struct ", type.name, " (size ", type.size, ", align ", type.align, ")"}, [&] {
      for (size_t i = 0; i < type.members.size(); ++i) {
        const StructMember& member = type.members[i];
        Node(
            {"member ", member.name, " (offset ", member.offset, ")"},
            [&] { DumpAttributes(declaration.members[i].attributes); }, member.type);
      }
    });
  }

  void DumpFunction(const Function& function) {
    Node({"function ", function.name}, [&] {
      DumpAttributes(function.attributes);
      for (const Variable* parameter : function.parameters) DumpVariable(*parameter);
      if (function.return_type != kVoidType) {
        Node(
            {"returns"}, [&] { DumpAttributes(function.return_attributes); }, function.return_type);
      }
      for (const Use& use : function.summary.uses) Line({"uses ", use.variable->name});
      for (const CallSite& call : function.summary.calls) Line({"calls ", call.callee->name});
      DumpBlock("body", function.body);
    });
  }

  void DumpBlock(std::string_view label, const Block* block) {
    if (block == nullptr) return;
    Node({label}, [&] {
      DumpAttributes(block->attributes);
      for (const Statement* statement : block->statements) DumpStatement(statement);
    });
  }

  void DumpLabelled(std::string_view label, const Expression* expression) {
    Node({label}, [&] { DumpExpression(expression); });
  }

  void DumpStatement(const Statement* statement) {
    if (statement == nullptr) return;
    switch (statement->kind) {
      case StatementKind::kBlock: return DumpBlock("block", &statement->As<Block>());
      case StatementKind::kDeclare: return DumpVariable(*statement->As<Declare>().variable);
      case StatementKind::kAssign: return DumpAssign(statement->As<Assign>());
      case StatementKind::kEvaluate: return DumpExpression(statement->As<Evaluate>().call);
      case StatementKind::kIf: return DumpIf(statement->As<IfElse>());
      case StatementKind::kSwitch: return DumpSwitch(statement->As<Switch>());
      case StatementKind::kLoop: return DumpLoop(statement->As<Loop>());
      case StatementKind::kBreak: return Line({"break"});
      case StatementKind::kContinue: return Line({"continue"});
      case StatementKind::kDiscard: return Line({"discard"});
      case StatementKind::kReturn: return DumpLabelled("return", statement->As<Return>().value);
      case StatementKind::kConstAssert:
        return DumpLabelled("const_assert", statement->As<ConstAssert>().condition);
      case StatementKind::kOutput: return;
    }
  }

  void DumpAssign(const Assign& assign) {
    const std::string_view op = OperatorText(assign.op);
    Node({"assign ", assign.target == nullptr ? "_ " : "", op, assign.value == nullptr ? op : "="},
         [&] {
           DumpExpression(assign.target);
           DumpExpression(assign.value);
         });
  }

  void DumpIf(const IfElse& statement) {
    Node({"if"}, [&] {
      DumpAttributes(statement.attributes);
      DumpExpression(statement.condition);
      DumpBlock("then", statement.body);
      if (statement.otherwise != nullptr)
        Node({"else"}, [&] { DumpStatement(statement.otherwise); });
    });
  }

  void DumpSwitch(const Switch& statement) {
    Node({"switch"}, [&] {
      DumpAttributes(statement.attributes);
      DumpExpression(statement.selector);
      DumpAttributes(statement.body_attributes);
      for (const Clause& clause : statement.clauses) {
        Node({"case"}, [&] {
          for (const Expression* selector : clause.selectors) {
            selector == nullptr ? Line({"default"}) : DumpExpression(selector);
          }
          DumpBlock("body", clause.body);
        });
      }
    });
  }

  void DumpLoop(const Loop& loop) {
    constexpr std::string_view kKeywords[] = {"loop", "for", "while"};
    Node({NameOf(kKeywords, loop.form)}, [&] {
      DumpAttributes(loop.attributes);
      DumpStatement(loop.initializer);
      if (loop.condition != nullptr) DumpLabelled("condition", loop.condition);
      DumpBlock("body", loop.body);
      DumpBlock("continuing", loop.continuing);
      if (loop.break_if != nullptr) DumpLabelled("break if", loop.break_if);
    });
  }

  void DumpExpression(const Expression* expression) {
    if (expression == nullptr) return;
    DumpExpressionLine(*expression);
    ++depth_;
    ForEachChild(*expression, [this](const Expression* child) { DumpExpression(child); });
    --depth_;
  }

  [[gnu::noinline]] void DumpExpressionLine(const Expression& expression) {
    const auto line = [&](std::string_view kind, Piece detail) {
      Line({kind, detail, expression.IsPlace() ? " (reference)" : ""},
           expression.type == kVoidType ? nullptr : expression.type);
    };
    const auto name = [&](const auto& node) { return module_.symbols->TextOf(node.symbol); };
    switch (expression.kind) {
      case ExpressionKind::kConstant:
        return line("constant ",
                    [&](Formatter& out) { DescribeBriefly(*ValueOf(&expression), out); });
      case ExpressionKind::kIdentifier:
      case ExpressionKind::kTemplated: return line("name ", name(expression.As<Identifier>()));
      case ExpressionKind::kUnary:
        return line(expression.op == Op::kLoad ? "" : "unary ", OperatorText(expression.op));
      case ExpressionKind::kBinary: return line("binary ", OperatorText(expression.op));
      case ExpressionKind::kIndex: return line("index", "");
      case ExpressionKind::kMember:
        return line(expression.op == Op::kSwizzle ? "swizzle " : "member ",
                    name(expression.As<Member>()));
      case ExpressionKind::kCall:
        if (expression.op == Op::kConstruct) return line("construct", "");
        if (expression.op == Op::kConvert) return line("convert", "");
        if (expression.op == Op::kCall) return line("call ", CalleeOf(expression.As<Call>()).name);
        return line("builtin ", OperatorText(expression.op));
      case ExpressionKind::kTexture:
      case ExpressionKind::kInput: return;
    }
  }

  const Module& module_;
  Vector<char> text_;
  Formatter out_;
  size_t depth_ = 0;
};

}  // namespace

std::string_view Dump(const Module& module, Arena& arena) {
  return TreeDumper(module, arena).Run();
}

}  // namespace umber::ast
