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
#include "src/builtin/builtin.h"
#include "src/writer/line_table.h"
#include "src/writer/text/buffer.h"
#include "src/writer/text/names.h"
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
  std::string_view f32_suffix = "f";
  std::string_view f16_suffix = "h";
  bool numbers_files = false;  // `#line` takes a file's index, not its name.
  std::string_view f64_suffix = "L";
};

class Printer {
 protected:
  Printer(const Job& job, const Dialect& dialect);
  ~Printer() = default;

  // Declarations.

  // For a structure, print `NameOf(type.AsStruct())`.
  virtual void PrintType(const ast::Type& type) = 0;
  // `type name`.
  virtual void PrintDeclarator(const ast::Type& type, std::string_view name);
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
  virtual void PrintValue(const ast::Value& value, Precedence context);
  virtual void PrintVariable(const ast::Variable& variable, Precedence context) = 0;
  // A load prints as its place.
  virtual void PrintUnary(const ast::Unary& unary, Precedence context);
  virtual void PrintBinary(const ast::Binary& binary, Precedence context);
  virtual void PrintIndex(const ast::Index& index, Precedence context);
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
    const size_t start = out_.size();
    const uint32_t outer_indent = std::exchange(indent_, 0);
    print();
    indent_ = outer_indent;
    FinishTopLevel(start);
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
  std::string_view NameOf(const ast::Variable& variable) {
    std::string_view& name = variable_names_[variable.id];
    if (name.empty()) name = names_.New(variable);
    return name;
  }
  std::string_view NameOf(const ast::Function& function);
  // These two declare the structure if it is new.
  std::string_view NameOf(const ast::Struct& type) { return NamesOf(type)[0]; }
  std::string_view NameOf(const ast::Struct& type, uint32_t member) {
    return NamesOf(type)[1 + member];
  }

  void Print(const ast::Expression* expression, Precedence context = Precedence::kAny);
  // With commas between, and no brackets.
  void PrintList(ast::Expressions expressions);
  void PrintScalar(ast::TypeKind scalar, ast::Lane lane, Precedence context = Precedence::kAny);
  // The components, columns, elements or members of a value, with commas between.
  void PrintParts(const ast::Value& value);
  // A call of `select`, as `?:`.
  void PrintConditional(const ast::Call& select, Precedence context);
  // Prints `pattern` with $0 to $9 replaced by operands, $T by `type` and $S by its scalar, adding
  // the parentheses that are needed. A pattern with no `$` is a function to call with the operands.
  void Spell(std::string_view pattern, ast::Expressions operands, const ast::Type* type = nullptr,
             Precedence context = Precedence::kAny);
  void Spell(std::string_view pattern, std::initializer_list<const ast::Expression*> operands,
             const ast::Type* type = nullptr, Precedence context = Precedence::kAny) {
    Spell(pattern, ast::Expressions(operands.begin(), operands.size()), type, context);
  }
  // What follows the scalar in `float3` and `float2x3`.
  void PrintShape(const ast::Type& type) {
    if (type.columns > 1) out_ << static_cast<char>('0' + type.columns) << 'x';
    if (type.rows > 1) out_ << static_cast<char>('0' + type.rows);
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
  Buffer out_;  // The head of the file, then the declarations in progress.
  Names names_;
  Span span_ = kNowhere;  // Of the statement or function being printed, for errors.

 private:
  List<std::string_view> NamesOf(const ast::Struct& type);
  void FinishTopLevel(size_t start);
  void StartLine(Span span);
  void PrintLineDirective(LineTable::Position position);

  void Print64BitScalar(ast::TypeKind scalar, ast::Lane lane);

  // annotations.cc
  // Comments on what was loaded, if the place is a word of a uniform buffer or of the immediates.
  void AnnotateLoad(const ast::Expression& place, uint32_t lane);
  void AnnotateHiddenValue(uint64_t offset);
  void NameHiddenValues();
  // Prints a positive integer as the author did, if that was in hexadecimal.
  bool PrintAsHexadecimal(const ast::Constant& constant);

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
  Buffer finished_;  // The declarations that are complete.
  uint32_t indent_ = 0;
  bool last_was_one_line_ = false;
  std::span<std::string_view> variable_names_;
  std::span<std::string_view> function_names_;
  Map<const void*, List<std::string_view>> struct_names_;  // Its own, then its members'.
  Map<uint64_t, std::string_view> hidden_names_;           // By offset.
  const ast::StructMember* last_annotated_ = nullptr;
  uint64_t last_annotated_offset_ = 0;
  const LineTable* lines_ = nullptr;  // Only for `Options::debug_info`.
};

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_PRINTER_H_
