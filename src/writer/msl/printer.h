// SPDX-License-Identifier: Apache-2.0
//
// Prints the lowered form as the Metal Shading Language.
//
// Metal has no mutable variables at program scope, so the entry point gathers the module's
// variables into one structure, `g`, and hands it to the functions that need it:
//
//   @group(0) @binding(0)                 struct umber_Globals {
//   var<storage, read_write> total: u32;    device uint& total_;
//   var<private> step = 1u;                 uint step_;
//                                         };
//   fn add() { total += step; }           void add_(thread umber_Globals& g) {
//                                           g.total_ = g.total_ + g.step_;
//                                         }
//
// A parameter for each variable would grow with functions times variables.
#ifndef UMBER_SRC_WRITER_MSL_PRINTER_H_
#define UMBER_SRC_WRITER_MSL_PRINTER_H_

#include "src/writer/text/printer.h"

namespace umber::writer::msl {

using text::Precedence;

inline constexpr uint32_t kBufferIndices = 31;

class Printer final : text::Printer {
 public:
  explicit Printer(const Job& job);

  void Write();

 private:
  // printer.cc
  void PrintSignature(const ast::Function& function) override;
  void PrintEpilogue(const ast::Function& function) override;
  void PrintVariable(const ast::Variable& variable, Precedence context) override;
  void PrintUserCall(const ast::Call& call);
  void DeclareGlobals();

  // types.cc
  void PrintType(const ast::Type& type) override;
  void PrintMembers(const ast::Struct& type) override;
  void PrintTextureType(const ast::Type& type);
  void PrintAddressSpace(const ast::Variable& variable);
  void PrintPointee(const ast::Variable& variable);
  void PrintReference(const ast::Variable& variable, bool as_pointer = false);
  bool HoldsMatrix(const ast::Type& type);
  void MarkSharedWithHost(const ast::Type& type);
  bool HasPaddingMembers(const ast::Struct& type) const;
  static uint64_t PaddingAfter(const ast::Struct& type, size_t index);
  static bool IsPackedMember(const ast::Struct& type, size_t index);
  static bool IsPointer(const ast::Variable& variable);
  static bool IsPacked(const ast::Expression& expression);

  // expressions.cc
  void PrintAssign(const ast::Assign& assign) override;
  void PrintDiscard() override { out_ << "discard_fragment()"; }
  void PrintValue(const ast::Value& value, Precedence context) override;
  void PrintUnary(const ast::Unary& unary, Precedence context) override;
  void PrintBinary(const ast::Binary& binary, Precedence context) override;
  void PrintIndex(const ast::Index& index, Precedence context) override;
  void PrintMember(const ast::Member& member, Precedence context) override;
  void PrintCall(const ast::Call& call, Precedence context) override;
  template <typename PrintPart>
  void PrintBraced(const ast::Type& type, PrintPart print_part);
  void RequireVersion(Version version, const ast::Call& call);
  void PrintElements(const ast::Value& value);
  std::string_view DeclareConstant(const ast::Value& value, std::string_view hint);

  // textures.cc
  void PrintTexture(const ast::TextureCall& call, Precedence context) override;
  void PrintDimensions(const ast::TextureCall& call);
  void PrintTexelAddress(const ast::TextureOperands& operands);
  void PrintSampling(const ast::TextureCall& call);
  void PrintAs(ast::TypeKind scalar, const ast::Expression* value);

  // entry_point.cc
  void PrintPrologue(const ast::Function& function) override;
  void PrintEntrySignature();
  void PrintEntryEpilogue();
  void StartParameter();
  void PrintResourceParameters();
  void DeclareArgumentBuffer(const ArgumentBuffer& buffer);
  void PrintWorkgroupParameter();
  bool DeclareInterface(ast::AddressSpace space);
  void PrintIoDeclaration(const ast::Variable& variable);
  void PrintIoAttributes(const ast::Variable& variable);
  void PrintGlobalsInitializer();
  void PrintBoundResource(const transform::Resource& resource, const uint32_t* offset_at);

  Map<const void*, bool> shared_with_host_;          // Structures in uniform or storage buffers.
  Map<const void*, bool> holds_matrix_;              // By structure.
  Map<const void*, std::string_view> constants_;     // By value, those at program scope.
  std::span<bool> needs_globals_;                    // By function.
  std::span<const transform::Resource*> resources_;  // By variable.
  bool has_globals_ = false;

  // Of the function in progress.
  bool uses_globals_ = false;
  size_t parameters_start_ = 0;
  bool returns_outputs_ = false;
};

}  // namespace umber::writer::msl

#endif  // UMBER_SRC_WRITER_MSL_PRINTER_H_
