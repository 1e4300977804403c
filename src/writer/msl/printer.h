// SPDX-License-Identifier: Apache-2.0
//
// Prints the lowered form as the Metal Shading Language.
//
// The file has the structures, the constants and the functions, and ends in the one entry point.
// What that needs has fixed names, which no name from the shader can have (see text/names.h):
//
//   umber_Inputs in             the inputs that have a location; built-in ones are parameters
//   umber_Outputs out           all outputs, as the result
//   umber_Group1 group1         an argument buffer
//   umber_Workgroup workgroup   the workgroup variables
//   umber_Globals g             how functions reach module variables: see transforms/globals.cc
//
// Only the entry point has external linkage. As a part of a whole module's file, all else is in a
// namespace of its own, such as `umber_3`.
#ifndef UMBER_SRC_WRITER_MSL_PRINTER_H_
#define UMBER_SRC_WRITER_MSL_PRINTER_H_

#include "src/transform/type_search.h"
#include "src/writer/text/printer.h"

namespace umber::writer::msl {

using text::Precedence;

// The buffers that one stage can have.
inline constexpr uint32_t kBufferIndices = 31;

// The first that has `#pragma METAL fp math_mode`.
inline constexpr Version kMathModeVersion = {3, 2};

inline bool IsBarycentric(const ast::Io& io) {
  return io.builtin == ast::BuiltinValue::kBarycentric ||
         io.builtin == ast::BuiltinValue::kBarycentricNoPerspective;
}

// Whether an input is in the `[[stage_in]]` structure, as all that are interpolated must be.
inline bool IsStageIn(const ast::Io& io) { return io.location || IsBarycentric(io); }

class Printer final : text::Printer {
 public:
  explicit Printer(const Job& job);

  void WriteFile();
  void WritePart();

 private:
  // printer.cc
  void DeclareAllButEntryPoint();
  bool IsMadeByFunction(const ast::Type& constant);
  void PrintSignature(const ast::Function& function) override;
  void PrintDeclare(const ast::Variable& variable) override;
  void PrintVariable(const ast::Variable& variable) override;
  void DeclareConstant(const ast::Variable& constant);
  void DeclareGlobals();
  text::Buffer& Qualify() { return qualifier_.empty() ? out_ : out_ << qualifier_; }

  // types.cc
  void PrintOtherType(const ast::Type& type) override;
  void PrintMembers(const ast::Struct& type) override;
  void PrintTextureType(const ast::Type& type);
  void PrintAddressSpace(const ast::Variable& variable);
  void PrintPointee(const ast::Variable& variable);
  void PrintReference(const ast::Variable& variable, bool as_pointer = false);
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
  void PrintLoad(const ast::Expression& place, Precedence context) override;
  void PrintBinary(const ast::Binary& binary, Precedence context) override;
  void PrintOtherBinary(const ast::Binary& binary, Precedence context);
  void PrintMember(const ast::Member& member, Precedence context) override;
  void PrintUnpacked(const ast::Expression& vector);
  void PrintOtherCall(const ast::Call& call, Precedence context);
  void PrintCall(const ast::Call& call, Precedence context) override;
  template <typename PrintPart>
  void PrintBraced(const ast::Type& type, PrintPart print_part);
  void RequireVersion(Version version, Span span, std::string_view what);

  // textures.cc
  void PrintTexture(const ast::TextureCall& call, Precedence context) override;
  void PrintDimensions(const ast::TextureCall& call);
  void PrintTexelAccess(const ast::TextureOperands& operands);
  void PrintSampling(const ast::TextureCall& call);
  void PrintConverted(ast::TypeKind scalar, const ast::Expression* value);

  // entry_point.cc
  void PrintPrologue(const ast::Function& function) override;
  void PrintEpilogue(const ast::Function& function) override;
  void PrintEntrySignature();
  void StartParameter();
  bool DeclareInterface(ast::AddressSpace space);
  void PrintIoDeclaration(const ast::Variable& variable);
  void PrintIoAttributes(const ast::Variable& variable);

  // resources.cc
  void PrintResourceParameters();
  void PrintArgumentBufferParameter(const ArgumentBuffer& buffer);
  void PrintWorkgroupParameter();
  void PrintGather(const ast::Call& gather);
  void PrintBound(const ast::Variable& variable);
  void PrintAtOffset(const ast::Call& place);

  // extensions.cc
  void PrintNativeType(const ast::Type& type);
  void PrintEvaluate(const ast::Expression& call) override;
  void PrintMatrixValue(const ast::Type& type, const ast::Expression* filling);
  void PrintTexelAtomic(const ast::TextureCall& call);
  void PrintRayField(const ast::Call& call);

  bool has_ray_helper_ = false;
  Map<const void*, bool> shared_with_host_;          // Structures in uniform or storage buffers.
  Map<const void*, const ArgumentBuffer*> holders_;  // By variable, for those that have one.

  transform::TypeSearch matrices_;

  // Of the entry point.
  std::string_view qualifier_;  // Such as `umber_3::`, if all else is in a namespace.
  std::string_view entry_point_name_;
  bool has_parameters_ = false;
  bool returns_outputs_ = false;
  bool gathering_ = false;  // The initializer of `g` is being printed.
};

}  // namespace umber::writer::msl

#endif  // UMBER_SRC_WRITER_MSL_PRINTER_H_
