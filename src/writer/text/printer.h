// SPDX-License-Identifier: Apache-2.0
//
// Prints the lowered form as C-like text. This class knows what HLSL, MSL and GLSL have in common:
// statements, precedence, literals, names and the order of declarations. A writer derives from it,
// supplies types and the interface, and overrides the nodes that its language spells otherwise:
//
//   for (constant : lowered.constants) TopLevel([&] { ... });
//   for (variable : lowered.variables) TopLevel([&] { ... });
//   for (function : lowered.functions) PrintFunction(*function);
//   out_ << "#version ...\n";  // Text outside any TopLevel heads the file.
//   Finish();
//
// A printer only spells. Whatever needs a temporary, a flag or a function is the work of a
// transform: see transforms/transforms.h. A printer lives under `Arena::Run`, so it must own no
// heap memory.
#ifndef UMBER_SRC_WRITER_TEXT_PRINTER_H_
#define UMBER_SRC_WRITER_TEXT_PRINTER_H_

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include "src/ast/declaration.h"
#include "src/base/map.h"
#include "src/base/vector.h"
#include "src/builtin/builtin.h"
#include "src/transform/dispatch.h"
#include "src/writer/line_table.h"
#include "src/writer/text/buffer.h"
#include "src/writer/text/names.h"
#include "src/writer/text/shaped_names.h"
#include "src/writer/text/wrapping.h"
#include "src/writer/traits.h"
#include "src/writer/writer.h"

namespace umber::writer::text {

// How tightly an expression binds. A `context` is the loosest that needs no parentheses there.
enum class Precedence : uint8_t {
  kAny,
  kConditional,
  kLogical,
  kBitwise,
  kComparison,
  kShift,
  kAdditive,
  kMultiplicative,
  kUnary,  // Casts too.
  kLiteral,
  kPostfix,
};

struct Dialect {
  builtin::Language language;
  const ShapedName* shaped_names;  // From `ShapedNamesOf`.
  bool has_const_locals = false;
  bool has_f32_suffix = true;
  std::string_view f16_suffix = "h";
  bool numbers_files = false;  // `#line` takes a file's index, not its name.
  std::string_view f64_suffix = "L";
};

class Printer {
 protected:
  Printer(const Job& job, const Dialect& dialect);
  ~Printer() = default;

  // Declarations.

  // Any type but those of `IsEverywhere`. For a structure, print `NameOf(type.AsStruct())`.
  virtual void PrintOtherType(const ast::Type& type) = 0;
  // `type name`, for an array or structure.
  virtual void PrintAggregateDeclarator(const ast::Type& type, std::string_view name);
  // Each member with `NewLine`, its declarator and a semicolon.
  virtual void PrintMembers(const ast::Struct& type);
  // All that precedes the opening brace. The entry point's name comes from `NameEntryPoint`.
  virtual void PrintSignature(const ast::Function& function) = 0;
  // Statements, each after a `NewLine`, before and after those of the body.
  virtual void PrintPrologue(const ast::Function& /*function*/) {}
  virtual void PrintEpilogue(const ast::Function& /*function*/) {}

  // Simple statements. The line has been started, and the semicolon will follow.

  // `[const] declarator [= initializer]`, for a local.
  virtual void PrintDeclare(const ast::Variable& variable);
  virtual void PrintAssign(const ast::Assign& assign);
  virtual void PrintEvaluate(const ast::Expression& call);
  virtual void PrintDiscard() { out_ << "discard"; }

  // Compound statements.

  // Anything that goes just before a chain's first `if`, and before `for` or `while`.
  virtual void PrintIfAttributes(const ast::IfElse& /*branch*/) {}
  virtual void PrintLoopAttributes(const ast::Loop& /*loop*/) {}

  // Expressions. An override handles its own cases, and leaves the rest to this class.

  // Scalars as literals, and others as `type(parts)`; a vector that is a splat has one part. Even a
  // zero array or structure lists all its parts, so a language with a shorter form overrides this.
  // An i32, u32 or f32 may be printed without it.
  virtual void PrintValue(const ast::Value& value, Precedence context);
  // It is called for the first use, whose text then serves for the others. A local scalar, vector
  // or matrix is just its name, with no call.
  virtual void PrintVariable(const ast::Variable& variable) = 0;
  // A load prints as its place. That of a whole function or private variable does with no call.
  virtual void PrintLoad(const ast::Expression& place, Precedence context) {
    Print(&place, context);
  }
  virtual void PrintUnary(const ast::Unary& unary, Precedence context);
  virtual void PrintBinary(const ast::Binary& binary, Precedence context);
  virtual void PrintIndex(const ast::Index& index, Precedence context);
  // Of a structure.
  virtual void PrintMember(const ast::Member& member, Precedence context);
  // Calls of functions and intrinsics; `kConstruct` and `kConvert` as `type(arguments)`; and the
  // builtins that the table spells.
  virtual void PrintCall(const ast::Call& call, Precedence context);
  virtual void PrintTexture(const ast::TextureCall& call, Precedence context) = 0;
  // An operand that `Spell` or `PrintConditional` prints.
  virtual void PrintOperand(const ast::Expression* operand, Precedence context) {
    Print(operand, context);
  }

  // Tools for the above.

  // What `print` writes becomes a declaration of its own, placed before the one in progress. So a
  // type can be declared at the moment that it is first needed.
  template <typename Print>
  void TopLevel(Print print) {
    const Line outer = std::exchange(line_, {.start = out_.size()});
    const size_t start = line_.start;
    print();
    FinishTopLevel(start);
    line_ = outer;
  }
  template <typename Print>
  void DeclareStruct(std::string_view name, Print print_members) {
    TopLevel([&] {
      out_ << "struct " << name;
      OpenBrace();
      print_members();
      CloseBrace();
      out_ << ';';
    });
  }
  void PrintFunction(const ast::Function& function);
  // Adds to `Output::device_features`.
  void NeedFeature(std::string_view name) { AddDeviceFeature(job_.output, name); }
  // Reports, at `span_`, what the language cannot say, and ends the translation.
  [[noreturn]] void Refuse(std::string_view language, std::string_view what);
  // Sets `Output::text`.
  void Finish();

  // Sets `Output::entry_point`; call it before any other name is asked for. It is the caller's
  // choice, or else the author's, unless `is_reserved` says that the language has a use for it.
  std::string_view NameEntryPoint(bool (*is_reserved)(std::string_view name));
  Snippet NameOf(const ast::Variable& variable) {
    const Snippet name = variables_[variable.id].name;
    return !name.empty() ? name : NewName(variable);
  }
  Snippet NameOf(const ast::Function& function) {
    Snippet& name = function_names_[function.id];
    if (name.empty()) name = names_.New(function);
    return name;
  }
  // These two declare the structure if it is new.
  Snippet NameOf(const ast::Struct& type) { return Declared(type).name; }
  Snippet NameOf(const ast::Struct& type, uint32_t member) {
    return Declared(type).members[member];
  }
  // This one does not.
  const Snippet* MemberNamesOf(const ast::Struct& type) { return NamesOf(type).members; }
  // Has `PrintVariable` called anew for the module's variables and constants.
  void ForgetModuleUses();

  // Whether it is a scalar, vector or matrix that every version of every language has.
  static bool IsEverywhere(const ast::Type& type) {
    return type.HasLanes() && (type.flags & (ast::kHasF16 | ast::kHas64Bits)) == 0;
  }
  void PrintType(const ast::Type& type);
  // A scalar, vector or matrix, with no check that the target has it.
  void PrintShapedType(const ast::Type& type) {
    const ShapedName& name = dialect_.shaped_names[type.id];
    out_.AppendPrefix(name.text, name.size);
  }
  // `type name`.
  void PrintDeclarator(const ast::Type& type, Snippet name);

  void Print(const ast::Expression* expression, Precedence context = Precedence::kAny) {
    transform::Dispatch<&Printer::VisitConstant, &Printer::VisitName, &Printer::VisitUnary,
                        &Printer::PrintBinary, &Printer::PrintIndex, &Printer::VisitMember,
                        &Printer::PrintCall, &Printer::PrintTexture>(*this, *expression, context);
  }
  // With commas between, and no brackets.
  void PrintList(ast::Expressions expressions);
  // `type(arguments)`.
  void PrintAs(const ast::Type& type, ast::Expressions arguments);
  void PrintScalar(ast::TypeKind scalar, ast::Lane lane, Precedence context = Precedence::kAny);
  // The components, columns, elements or members of a value, with commas between.
  void PrintParts(const ast::Value& value);
  // A call of `select`, as `?:`.
  void PrintConditional(const ast::Call& select, Precedence context);
  // Prints `pattern` with $0 to $9 replaced by operands and $T by `type`, adding the parentheses
  // that are needed. A pattern with no `$` is a function to call with the operands.
  void Spell(std::string_view pattern, ast::Expressions operands, const ast::Type* type = nullptr,
             Precedence context = Precedence::kAny);
  void Spell(std::string_view pattern, std::initializer_list<const ast::Expression*> operands,
             const ast::Type* type = nullptr, Precedence context = Precedence::kAny) {
    Spell(pattern, ast::Expressions(operands.begin(), operands.size()), type, context);
  }

  // Opens a parenthesis if `context` needs one. Pass the result to `Close`.
  bool Open(Precedence own, Precedence context) {
    if (own < context) out_ << '(';
    return own < context;
  }
  void Close(bool opened) {
    if (opened) out_ << ')';
  }

  // Ends the line and indents the next.
  Buffer& NewLine();
  // " {", and "}" on a new line. What is between them is indented.
  void OpenBrace();
  void CloseBrace();

  const Job& job_;
  const transform::Lowered& lowered_;
  Buffer out_;  // The declarations in progress, and in the end the head of the file.
  Names names_;
  Span span_ = kNowhere;  // Of the statement or function being printed, for errors.

 private:
  struct VariableText {
    Snippet name;
    Snippet use;  // What `PrintVariable` made of it.
  };
  struct StructNames {
    Snippet name;  // Empty until it is declared.
    const Snippet* members = nullptr;
  };
  struct Line {
    size_t start = 0;  // In `out_`.
    uint32_t depth = 0;
    uint32_t indent = 0;  // In spaces.
  };
  struct Finished {
    std::string_view text;
    bool follows_blank_line;
  };

  Snippet NewName(const ast::Variable& variable);
  StructNames& NamesOf(const ast::Struct& type) {
    StructNames* const* known = struct_names_.Find(&type);
    return known != nullptr ? **known : NameMembers(type);
  }
  StructNames& NameMembers(const ast::Struct& type);
  const StructNames& Declared(const ast::Struct& type) {
    StructNames& names = NamesOf(type);
    if (names.name.empty()) Declare(type, names);
    return names;
  }
  void Declare(const ast::Struct& type, StructNames& names);

  void FinishTopLevel(size_t start);
  void EndLine() {
    if (out_.size() - line_.start > kWidestLine) [[unlikely]] {
      WrapLine();
    }
  }
  void WrapLine();
  void PrintLineDirective(LineTable::Position position);

  // expressions.cc
  void VisitName(const ast::Identifier& name, Precedence context);
  void VisitUnary(const ast::Unary& unary, Precedence context);
  void VisitMember(const ast::Member& member, Precedence context);
  void PrintFirstUse(const ast::Variable& variable);
  void PrintAnnotatedLoad(const ast::Expression& place, Precedence context);
  void PrintSwizzle(const ast::Member& member);
  void PrintEach(ast::Expressions expressions);
  void PrintFunctionCall(const ast::Call& call);

  // patterns.cc
  void PrintSpelledCall(const ast::Call& call, Precedence context);
  void SpellPattern(std::string_view pattern, ast::Expressions operands, const ast::Type* type,
                    Precedence context);

  // literals.cc
  void VisitConstant(const ast::Constant& constant, Precedence context);
  void PrintInteger(const ast::Constant& constant, Precedence context);
  void Print64BitScalar(ast::TypeKind scalar, ast::Lane lane);

  // annotations.cc
  // Comments on what was loaded, if the place is a word of a uniform buffer or of the immediates.
  void AnnotateLoad(const ast::Expression& place, uint32_t lane);
  void AnnotateHiddenValue(uint64_t offset);
  void NameHiddenValues();
  // Prints a positive integer as the author did, if that was in hexadecimal.
  bool PrintAsHexadecimal(const ast::Constant& constant);

  // statements.cc
  void PrintStatements(ast::Statements statements);
  void PrintStatement(const ast::Statement& statement);
  void PrintSimpleStatement(const ast::Statement& statement);
  void PrintBlock(const ast::Block& block);
  void PrintIf(const ast::IfElse& first);
  void PrintSwitch(const ast::Switch& statement);
  void PrintClause(const ast::Clause& clause);
  void PrintLoop(const ast::Loop& loop);
  void PrintForHeader(const ast::Loop& loop);
  void PrintRunOnce(const ast::Loop& loop);

  Dialect dialect_;
  Line line_;
  Buffer long_line_;           // A copy of the one that is being wrapped.
  Vector<Finished> finished_;  // The declarations that are complete.
  size_t finished_bytes_ = 0;
  bool last_was_one_line_ = false;
  std::span<VariableText> variables_;  // By id.
  std::span<Snippet> function_names_;
  Map<const void*, StructNames*> struct_names_;
  Map<uint64_t, std::string_view> hidden_names_;  // By offset.
  const ast::StructMember* last_annotated_ = nullptr;
  uint64_t last_annotated_offset_ = 0;
  const LineTable* lines_ = nullptr;  // Only for `Options::debug_info`.
};

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_PRINTER_H_
