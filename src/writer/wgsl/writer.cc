// SPDX-License-Identifier: Apache-2.0
//
// Prints WGSL. Expressions keep the author's parentheses, as these decide where a template list is
// found as well as how operators group.
#include "src/writer/wgsl/writer.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "src/ast/symbol.h"
#include "src/base/map.h"
#include "src/builtin/builtin.h"
#include "src/reader/text.h"
#include "src/writer/text/buffer.h"
#include "src/writer/traits.h"
#include "src/writer/wgsl/plan.h"

namespace umber::writer::wgsl {
namespace {

using ast::DeclarationKind;
using ast::ExpressionKind;
using ast::Op;
using ast::StatementKind;

// What `expression` stands for if the resolver made it, or null if the author wrote it.
const ast::Expression* Unwrap(const ast::Expression& expression) {
  if (const auto* constant = expression.If<ast::Constant>()) return constant->written;
  // A load, or the `*` in `p.x`, takes up no text of its own.
  const auto* unary = expression.If<ast::Unary>();
  return unary != nullptr && unary->span == unary->operand->span ? unary->operand : nullptr;
}

constexpr bool IsWordByte(char c) { return reader::IsAsciiNameByte(c) || !reader::IsAscii(c); }

// Whether the author wrote a literal, an abstract value, or an array or structure within one. Other
// parts do not count, as they are themselves printed so as to stay concrete.
bool MayBeAbstract(const ast::Expression* expression) {
  while (expression->kind != ExpressionKind::kConstant) {
    if (expression->op != Op::kIndex && expression->op != Op::kMember) return false;
    if (expression->type->HasLanes()) return false;
    expression = expression->op == Op::kIndex ? expression->As<ast::Index>().object
                                              : expression->As<ast::Member>().object;
  }
  while (const ast::Expression* written = Unwrap(*expression)) expression = written;
  return expression->kind == ExpressionKind::kConstant || expression->type->Has(ast::kAbstract);
}

// Whether this is concrete only because it is not a const-expression, as are `1 << count` and
// `select(-1, 1, flip)` while they name overrides.
bool IsConcreteByItsStage(const ast::Expression& expression) {
  if (expression.stage != ast::EvaluationStage::kOverride) return false;
  const ast::TypeKind scalar = expression.type->scalar;
  if (scalar != ast::TypeKind::kI32 && scalar != ast::TypeKind::kF32) return false;
  switch (expression.op) {
    case Op::kShiftLeft:
    case Op::kShiftRight: return MayBeAbstract(expression.As<ast::Binary>().left);
    case Op::kIndex: return MayBeAbstract(expression.As<ast::Index>().object);
    case Op::kMember: return MayBeAbstract(expression.As<ast::Member>().object);
    case Op::kSelect: {
      const ast::Expressions arguments = expression.As<ast::Call>().arguments;
      return MayBeAbstract(arguments[0]) && MayBeAbstract(arguments[1]);
    }
    default: return false;
  }
}

class SourcePrinter {
 public:
  SourcePrinter(const ast::Module& module, const Changes& changes, Arena& arena)
      : module_(module),
        changes_(changes),
        plan_(module, changes, arena),
        targets_(arena),
        out_(arena, module.source.size() + 64) {
    for (const BindingMapping& mapping : changes.bindings) {
      targets_[BindingKey(mapping.source)] = mapping.target;
    }
  }

  std::string_view Run() {
    PrintDirectives();
    // A declaration of one line follows another with no blank line between.
    bool after_block = true;
    for (const ast::Declaration* declaration : module_.declarations) {
      if (!plan_.Keeps(*declaration)) continue;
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
  // Keeps a token apart from the one before it where the two would read as one.
  void Put(std::string_view token) {
    if (out_.size() != 0) {
      const char last = out_.view().back();
      const char first = token[0];
      if (IsWordByte(last) ? IsWordByte(first)
                           : (last == '-' && first == '-') || (last == '/' && first == '*')) {
        out_ << ' ';
      }
    }
    out_ << token;
  }
  void Space() {
    if (!changes_.compact) out_ << ' ';
  }
  void PutThenSpace(std::string_view token) {
    Put(token);
    Space();
  }
  void PutSpaced(std::string_view token) {
    Space();
    PutThenSpace(token);
  }
  void NewLine() {
    if (changes_.compact) return;
    out_ << '\n';
    std::fill_n(out_.Extend(2 * depth_), 2 * depth_, ' ');
  }
  void OpenBrace() {
    out_ << '{';
    ++depth_;
  }
  void CloseBrace() {
    --depth_;
    if (out_.view().back() != '{') NewLine();
    out_ << '}';
  }

  template <typename Item, typename Print>
  void PrintList(List<Item> items, Print print) {
    for (const Item& item : items) {
      if (&item != items.data()) PutThenSpace(",");
      print(item);
    }
  }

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

  // `binding` replaces the arguments of @group and @binding.
  void PrintAttributes(ast::Attributes attributes, const BindingPoint* binding = nullptr) {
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
      } else if (attribute.kind == ast::AttributeKind::kInterpolate) {
        print_names(ast::NameOf(ast::kInterpolationNames, attribute.interpolation),
                    ast::NameOf(ast::kSamplingNames, attribute.sampling));
      } else if (binding != nullptr) {
        const uint32_t number =
            attribute.kind == ast::AttributeKind::kGroup ? binding->group : binding->binding;
        out_ << '(' << number << (number > INT32_MAX ? "u)" : ")");
      } else if (!attribute.arguments.empty()) {
        PrintArguments('(', attribute.arguments, ')');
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
        Put(plan_.NameOf(declaration));
        PutSpaced("=");
        Print(declaration.As<ast::Alias>().written_type);
        break;
      case DeclarationKind::kConstAssert:
        PrintAfter("const_assert", declaration.As<ast::ModuleAssert>().condition);
        break;
      default: PrintModuleVariable(declaration.As<ast::ModuleVariable>()); break;
    }
    out_ << ';';
  }

  void PrintModuleVariable(const ast::ModuleVariable& variable) {
    if (const ast::Value* value = changes_.ValueOf(variable)) {
      Put("const");
      Put(plan_.NameOf(variable));
      PutSpaced("=");
      return PrintScalar(*value);
    }
    const bool is_var = variable.kind == DeclarationKind::kVar;
    PrintAttributes(variable.attributes,
                    is_var ? targets_.Find(BindingKey(variable.binding)) : nullptr);
    PrintVariable(variable);
  }

  // With a suffix and not a type, whose name may be shadowed.
  void PrintScalar(const ast::Value& value) {
    const ast::Lane lane = value.lanes[0];
    if (value.type->IsBool()) {
      Put(lane.AsBool() ? "true" : "false");
    } else if (value.type->IsFloat() && std::abs(lane.AsFloat()) == FLT_MAX) {
      // Its shortest decimal form is a little too large.
      out_ << (lane.AsFloat() < 0 ? "-" : "") << "0x1.fffffep127f";
    } else if (value.type->IsFloat()) {
      out_ << static_cast<float>(lane.AsFloat()) << (value.type == ast::kF16Type ? 'h' : 'f');
    } else if (lane.AsInt() == INT32_MIN) {
      out_ << "~2147483647i";
    } else {
      out_ << (lane.AsInt() < 0 ? "-" : "") << static_cast<uint64_t>(std::abs(lane.AsInt()))
           << (value.type->IsSigned() ? 'i' : 'u');
    }
  }

  void PrintVariable(const ast::Variable& variable) {
    constexpr std::string_view kKeywords[] = {"var", "let", "const", "override"};
    if (variable.kind != DeclarationKind::kParameter) Put(ast::NameOf(kKeywords, variable.kind));
    if (variable.written_space != nullptr) {
      const ast::Expression* arguments[] = {variable.written_space, variable.written_access};
      PrintArguments('<', {arguments, variable.written_access != nullptr ? 2U : 1U}, '>');
      Space();
    }
    Put(plan_.NameOf(variable));
    if (variable.written_type != nullptr) {
      PutThenSpace(":");
      Print(variable.written_type);
    }
    if (variable.initializer != nullptr) {
      PutSpaced("=");
      PrintWhole(variable.initializer);
    }
  }

  void PrintStruct(const ast::StructDeclaration& declaration) {
    Put("struct");
    PutThenSpace(plan_.NameOf(declaration));
    OpenBrace();
    for (uint32_t i = 0; i < declaration.members.size(); ++i) {
      const ast::MemberDeclaration& member = declaration.members[i];
      NewLine();
      PrintAttributes(member.attributes);
      Put(plan_.MemberName(member.name, i));
      PutThenSpace(":");
      Print(member.written_type);
      if (!changes_.compact || i + 1 < declaration.members.size()) out_ << ',';
    }
    CloseBrace();
  }

  void PrintFunction(const ast::Function& function) {
    PrintAttributes(function.attributes);
    if (!function.attributes.empty() && !changes_.compact) {
      out_.Truncate(out_.size() - 1);
      NewLine();
    }
    Put("fn");
    Put(plan_.NameOf(function));
    out_ << '(';
    PrintList(function.parameters, [this](const ast::Variable* parameter) {
      PrintAttributes(parameter->attributes);
      PrintVariable(*parameter);
    });
    out_ << ')';
    if (function.written_return_type != nullptr) {
      PutSpaced("->");
      PrintAttributes(function.return_attributes);
      Print(function.written_return_type);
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
      case StatementKind::kEvaluate: Print(statement.As<ast::Evaluate>().call); break;
      case StatementKind::kBreak: Put("break"); break;
      case StatementKind::kContinue: Put("continue"); break;
      case StatementKind::kDiscard: Put("discard"); break;
      case StatementKind::kReturn: PrintAfter("return", statement.As<ast::Return>().value); break;
      case StatementKind::kConstAssert:
        PrintAfter("const_assert", statement.As<ast::ConstAssert>().condition);
        break;
      case StatementKind::kOutput: break;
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
    assign.target != nullptr ? Print(assign.target) : Put("_");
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
      PrintList(clause.selectors, [this](const ast::Expression* selector) {
        selector != nullptr ? Print(selector) : Put("default");
      });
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

  void PrintArguments(char open, ast::Expressions arguments, char close) {
    out_ << open;
    PrintList(arguments, [this](const ast::Expression* argument) { Print(argument); });
    out_ << close;
  }

  // Where parentheses around all of it cannot matter.
  void PrintWhole(const ast::Expression* expression) { Print(expression, false); }

  void Print(const ast::Expression* expression, bool keep_parentheses = true) {
    bool parenthesized = expression->parenthesized;
    while (const ast::Expression* inner = Unwrap(*expression)) {
      expression = inner;
      parenthesized |= inner->parenthesized;
    }
    if (!changes_.override_values.empty() && IsConcreteByItsStage(*expression)) [[unlikely]] {
      return PrintConcrete(*expression);
    }
    parenthesized &= keep_parentheses;
    if (parenthesized) out_ << '(';
    PrintWritten(*expression);
    if (parenthesized) out_ << ')';
  }

  // With a product and not a conversion, whose name may be shadowed.
  void PrintConcrete(const ast::Expression& expression) {
    out_ << "((";
    PrintWritten(expression);
    out_ << ')';
    PutSpaced("*");
    out_ << (expression.type->IsFloat() ? "1f)" : "1i)");
  }

  void PrintWritten(const ast::Expression& expression) {
    switch (expression.kind) {
      case ExpressionKind::kConstant:
        return Put(module_.source.substr(expression.span.begin,
                                         expression.span.end - expression.span.begin));
      case ExpressionKind::kIdentifier: return PrintName(expression.As<ast::Identifier>());
      case ExpressionKind::kTemplated:
        PrintName(expression.As<ast::Identifier>());
        return PrintArguments('<', expression.As<ast::Templated>().arguments, '>');
      case ExpressionKind::kUnary:
        Put(expression.op == Op::kAddressOf     ? "&"
            : expression.op == Op::kIndirection ? "*"
                                                : builtin::NameOf(expression.op));
        return Print(expression.As<ast::Unary>().operand);
      case ExpressionKind::kBinary:
        Print(expression.As<ast::Binary>().left);
        PutSpaced(builtin::NameOf(expression.op));
        return Print(expression.As<ast::Binary>().right);
      case ExpressionKind::kIndex:
        Print(expression.As<ast::Index>().object);
        out_ << '[';
        PrintWhole(expression.As<ast::Index>().index);
        return Put("]");
      case ExpressionKind::kMember: return PrintMember(expression.As<ast::Member>());
      case ExpressionKind::kCall:
        PrintWritten(*expression.As<ast::Call>().callee);
        return PrintArguments('(', expression.As<ast::Call>().arguments, ')');
      case ExpressionKind::kTexture:
      case ExpressionKind::kInput: return;
    }
  }

  void PrintName(const ast::Identifier& identifier) {
    Put(identifier.declaration != nullptr ? plan_.NameOf(*identifier.declaration)
                                          : module_.symbols->TextOf(identifier.symbol));
  }

  void PrintMember(const ast::Member& member) {
    Print(member.object);
    const std::string_view written = module_.symbols->TextOf(member.symbol);
    const bool is_authors =
        member.op == Op::kMember && member.object->type->AsStruct().declaration != nullptr;
    out_ << '.' << (is_authors ? plan_.MemberName(written, member.index) : written);
  }

  const ast::Module& module_;
  const Changes& changes_;
  Plan plan_;
  Map<uint64_t, BindingPoint> targets_;
  text::Buffer out_;
  size_t depth_ = 0;
};

}  // namespace

std::string_view Write(const ast::Module& module, const Changes& changes, Arena& arena) {
  return SourcePrinter(module, changes, arena).Run();
}

}  // namespace umber::writer::wgsl
