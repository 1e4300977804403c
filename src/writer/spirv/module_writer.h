// SPDX-License-Identifier: Apache-2.0
//
// Writes the lowered form as SPIR-V, in one walk.
#ifndef UMBER_SRC_WRITER_SPIRV_MODULE_WRITER_H_
#define UMBER_SRC_WRITER_SPIRV_MODULE_WRITER_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/declaration.h"
#include "src/base/vector.h"
#include "src/transform/dispatch.h"
#include "src/writer/line_table.h"
#include "src/writer/spirv/assembler.h"
#include "src/writer/spirv/definitions.h"
#include "src/writer/writer.h"

namespace umber::writer::spirv {

class ModuleWriter {
 public:
  explicit ModuleWriter(const Job& job);

  void Write();

 private:
  // Where a branch may go. A label that none goes to starts an unreachable block.
  struct Target {
    Id label = 0;
    bool reached = false;
  };

  struct VariableSlot {
    Id id = 0;
    bool wrapped = false;  // It is the first element of the SPIR-V variable.
  };

  struct LoadedMember {
    uint32_t variable;
    uint32_t index;
    Id value;
  };

  // Reports that the code needs more of something than SPIR-V's universal limits allow.
  [[noreturn]] void Refuse(Span span, std::string_view what, uint32_t limit);

  // interface.cc
  void WriteVariable(const ast::ModuleVariable& variable);
  void NameIo(const ast::ModuleVariable& variable, Id id);
  Id StoreType(const ast::ModuleVariable& variable);
  void DecorateResource(const ast::ModuleVariable& variable, Id id);
  void DecorateIo(const ast::ModuleVariable& variable, Id id);
  spv::BuiltIn BuiltIn(ast::BuiltinValue value);
  void DecorateCoherent();
  void WriteEntryPoint(std::string_view name);
  void WriteExecutionModes(Id entry_point);

  // spec_constants.cc
  void WriteSpecConstants();
  Id SpecOperation(const ast::Expression& operation);

  // functions.cc
  void WriteFunctions();
  void InPlace(const ast::Statement& statement);
  void BeginFunction(const ast::Function& function, std::string_view name);
  void EndFunction(const ast::Function& function);

  // statements.cc
  void Block(const ast::Block& block) { Scope(block.statements); }
  void Scope(ast::Statements statements);
  void Statements(ast::Statements statements);
  void Statement(const ast::Statement& statement);
  void DeclareValue(const ast::Variable& variable);
  void DeclareVariable(const ast::Variable& variable);
  void If(const ast::IfElse& statement);
  void Switch(const ast::Switch& statement);
  void Loop(const ast::Loop& loop);
  void MergeLoop();
  void LeaveLoopHeader();
  void Discard();
  void Unreachable();
  void Begin(Id label);
  void BeginMerge(const Target& merge);
  void Branch(Target& target);
  void BreakIf(Id condition, bool expected);

  // debug_info.cc
  void WriteSources();
  void WriteSourceText(Id file, std::string_view text);
  void Line(Span span);

  // expressions.cc
  Id Value(const ast::Expression* expression) {
    return transform::Dispatch<&ModuleWriter::Constant, &ModuleWriter::Name, &ModuleWriter::Unary,
                               &ModuleWriter::Binary, &ModuleWriter::Index, &ModuleWriter::Member,
                               &ModuleWriter::Call, &ModuleWriter::Texture>(*this, *expression);
  }
  Id Constant(const ast::Constant& constant) { return definitions_.Constant(constant.value); }
  Id Name(const ast::Identifier& name);
  Id LoadHandle(const ast::Identifier& name);
  Id Unary(const ast::Unary& unary);
  Id Place(const ast::Expression* place);
  Id AccessChain(const ast::Expression* place);
  void PushSteps(const ast::Expression* place);
  Id Load(const ast::Expression* place);
  Id LoadUniformMember(const ast::Member& member);
  Id LoadAtPixelCenter(const ast::Expression* input);
  void Store(const ast::Expression* place, const ast::Expression* value);
  bool NeedsNonPrivate(const ast::Expression* place) const;
  Id Binary(const ast::Binary& binary);
  Id MixedBinary(const ast::Binary& binary);
  Id ShortCircuit(const ast::Binary& binary);
  Id Multiply(const ast::Binary& binary);
  Id ByColumn(spv::Op op, const ast::Type* result, const ast::Expression* left,
              const ast::Expression* right);
  Id Index(const ast::Index& index);
  Id Member(const ast::Member& member);
  Id Call(const ast::Call& call);
  Id FunctionCall(const ast::Call& call);
  Id Bitcast(const ast::Call& call);
  Id Construct(const ast::Call& call);
  Id Convert(const ast::Expression* value, const ast::Type* to);
  // The value, repeated if it is a scalar, to fill a vector of `rows`.
  Id Widen(const ast::Expression* value, uint32_t rows);
  // An instruction whose further operands are those on the stack from `mark`, which it pops.
  Id ComputeFromStack(spv::Op op, Id type, size_t mark);

  // builtins.cc
  Id Builtin(const ast::Call& call);
  Id Select(const ast::Call& call);
  Id Mix(const ast::Call& call);
  Id Simple(const ast::Call& call);
  Id Quantize(const ast::Call& call);
  Id PackedDot(const ast::Call& call);
  Id ArrayLength(const ast::Expression* place);
  Id Atomic(const ast::Call& call);
  void Barrier(ast::Op op);
  Id Subgroup(const ast::Call& call);

  // textures.cc
  Id Texture(const ast::TextureCall& call);
  Id Query(const ast::TextureCall& call);
  Id Access(const ast::TextureCall& call);
  Id Sample(const ast::TextureCall& call);
  Id TexelAtomic(const ast::TextureCall& call);
  Id Coordinates(const ast::TextureOperands& operands);
  Id Texel(spv::Op op, const ast::TextureCall& call, size_t mark);

  // extensions/binding_arrays.cc
  Id HandleElement(const ast::Expression* element);
  Id HandlePointer(const ast::Expression* handle);
  Id ElementPlace(const ast::Expression* place);
  Id ElementArrayLength(const ast::Member& array);
  void MarkNonUniform(const ast::Expression* element, Id id);

  // extensions/device_features.cc
  void ListDeviceFeatures();

  // extensions/ray_queries.cc
  Id RayQuery(const ast::Call& call);

  // extensions/subgroup_matrices.cc
  Id SubgroupMatrix(const ast::Call& call);
  Id AccessMatrix(const ast::Call& call);
  Id FillMatrix(const ast::Type* type, const ast::Expression* scalar);
  Id Component(const ast::Type* matrix, const ast::Expression* scalar);

  bool Needs(transform::Workaround workaround) const {
    return lowered_.workarounds.Has(workaround);
  }
  Id Type(const ast::Type* type) { return definitions_.Type(type); }
  Id U32(uint32_t value) { return definitions_.U32(value); }

  const Job& job_;
  const transform::Lowered& lowered_;
  const Options& options_;
  Version version_;
  bool has_binding_arrays_;
  bool vulkan_memory_model_;  // Asked for, or needed by subgroup matrices.
  Assembler out_;
  Definitions definitions_;
  std::span<VariableSlot> variables_;  // By id.
  std::span<Id> functions_;            // By id.
  Vector<Word> stack_;                 // Operands being gathered.
  Vector<LoadedMember> loaded_;        // Of uniform buffers, on every path to the current block.

  Id block_ = 0;         // The label of the current block; 0 where code is unreachable.
  uint32_t locals_ = 0;  // Variables so far in the current function.
  Target* break_ = nullptr;
  Target* continue_ = nullptr;
  bool in_continuing_ = false;
  bool in_loop_header_ = false;  // The current block still lacks its OpLoopMerge.

  Vector<std::string_view> io_names_;  // Those that the inputs and outputs have kept as they were.

  bool has_storage_barrier_ = false;
  bool has_texture_barrier_ = false;

  // With debug information.
  std::span<Id> files_;  // The ids of their names.
  const LineTable* lines_ = nullptr;
};

}  // namespace umber::writer::spirv

#endif  // UMBER_SRC_WRITER_SPIRV_MODULE_WRITER_H_
