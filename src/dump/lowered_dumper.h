// SPDX-License-Identifier: Apache-2.0
//
// The class behind `DumpLowered`. See lowered.h for the notation.
#ifndef UMBER_SRC_DUMP_LOWERED_DUMPER_H_
#define UMBER_SRC_DUMP_LOWERED_DUMPER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/declaration.h"
#include "src/base/map.h"
#include "src/base/vector.h"
#include "src/writer/text/buffer.h"
#include "src/writer/writer.h"

namespace umber::writer::dump {

class Dumper {
 public:
  explicit Dumper(const Job& job);
  void Run();

 private:
  // A name within a function, or within the module if `function` is null.
  struct ScopedName {
    const ast::Function* function = nullptr;
    std::string_view name;

    friend bool operator==(const ScopedName&, const ScopedName&) = default;
    friend uint64_t Hash(const ScopedName& key) {
      return HashCombine(umber::Hash(key.function), HashText(key.name));
    }
  };

  // Names, declarations and statements: lowered.cc.
  std::string_view NewName(std::string_view name, bool generated);
  std::string_view NameOf(const ast::Declaration& declaration);
  std::string_view NameOf(const ast::Struct& type);
  void PrintModuleVariables();
  void PrintStruct(const ast::Struct& type);
  void PrintVariable(const ast::Variable& variable);
  void PrintParameter(const ast::Variable& parameter);
  void PrintFunction(const ast::Function& function);
  void PrintStage();
  void PrintStatement(const ast::Statement& statement);
  void PrintSimpleStatement(const ast::Statement& statement);
  void PrintIf(const ast::IfElse& first);
  void PrintSwitch(const ast::Switch& statement);
  void PrintLoop(const ast::Loop& loop);
  void PrintBlock(const ast::Block& block);
  void OpenBlock(ast::Statements statements = {});
  void CloseBlock();
  text::Buffer& NewLine();

  // Types and expressions: lowered_expressions.cc.
  void PrintType(const ast::Type& type);
  void PrintTemplated(std::string_view name, const ast::Type& argument);
  void PrintIo(const ast::Io& io);
  void PrintValue(const ast::Value& value);
  void PrintLane(ast::TypeKind scalar, ast::Lane lane);
  void Print(const ast::Expression* expression, bool parenthesize = false);
  void PrintObject(const ast::Expression* object);
  void PrintCall(const ast::Call& call);
  void PrintTexture(const ast::TextureCall& call);

  const Job& job_;
  const transform::Lowered& lowered_;
  text::Buffer out_;
  size_t indent_ = 0;
  const ast::Function* function_ = nullptr;  // The one being printed.
  // By id, since a transform may declare a copy of a variable in place of the one that is used.
  std::span<std::string_view> variable_names_;
  std::span<std::string_view> function_names_;
  Map<const void*, std::string_view> struct_names_;
  Map<ScopedName, uint32_t> times_given_;
  Vector<const ast::Struct*> structs_;  // Those that the text names.
};

}  // namespace umber::writer::dump

#endif  // UMBER_SRC_DUMP_LOWERED_DUMPER_H_
