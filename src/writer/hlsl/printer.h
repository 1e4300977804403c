// SPDX-License-Identifier: Apache-2.0
//
// Prints HLSL for DXC (as HLSL 2018 or 2021) and for FXC.
//
// HLSL's own layout rules never come into play: a storage buffer is a ByteAddressBuffer, and a
// uniform buffer an array of uint4. A WGSL matCxR is a floatCxR, so its columns are HLSL's rows:
// indexing and constructors carry over, and products swap their operands.
//
// Two kinds of type are spelled otherwise than they are, to avoid compilers' faults. No statement
// or node changes, so no transform is needed:
//
//   boxed, for FXC       var s: S;  s.a[i]              S s[1];  s[0].a[i]
//   unwrapped, for DXC   var a: array<S, 1>;  a[i].x    S a;  a.x
#ifndef UMBER_SRC_WRITER_HLSL_PRINTER_H_
#define UMBER_SRC_WRITER_HLSL_PRINTER_H_

#include <string_view>

#include "src/writer/text/printer.h"

namespace umber::writer::hlsl {

using text::Precedence;

// Whether HLSL, or either compiler, has a use for `name`.
bool IsReservedWord(std::string_view name);

// Whether a texel of it is declared as a scalar, as Direct3D's atomics need.
inline bool HoldsScalars(const ast::Type& texture) {
  return texture.Has(ast::kHasAtomic) || texture.format == ast::TexelFormat::kR64Uint;
}

class Printer final : text::Printer {
 public:
  explicit Printer(const Job& job);

  void Write();

 private:
  // declarations.cc
  void PrintOtherType(const ast::Type& type) override;
  void PrintAggregateDeclarator(const ast::Type& type, std::string_view name) override;
  void PrintSignature(const ast::Function& function) override;
  void PrintDeclare(const ast::Variable& variable) override;
  void PrintIfAttributes(const ast::IfElse& branch) override;
  void PrintLoopAttributes(const ast::Loop& loop) override;
  void DeclareVariables();
  void DeclareGlobal(std::string_view qualifiers, const ast::Variable& variable);
  void PrintTextureType(const ast::Type& type);
  void PrintResultType(const ast::Type& type);
  void PrintWithBraces(const ast::Variable& variable);
  void PrintResource(const transform::Resource& resource, Slot& slot);
  void PrintRegister(SlotKind kind, BindingPoint slot);
  bool IsBoxed(const ast::Variable& variable) const;
  bool IsUnwrapped(const ast::Type& type) const;
  void RequireF16();
  void Require(Version shader_model, std::string_view what);

  // interface.cc
  void PrintPrologue(const ast::Function& function) override;
  void PrintEpilogue(const ast::Function& function) override;
  void PrintEntryPointSignature();
  bool PrintInterfaceStruct(ast::AddressSpace space, std::string_view name);
  void PrintInterfaceMember(const ast::Variable& variable);
  void PrintSemantic(const ast::Variable& variable);
  const ast::Variable* FindInterface(ast::AddressSpace space, ast::BuiltinValue builtin) const;

  // expressions.cc
  void PrintValue(const ast::Value& value, Precedence context) override;
  void PrintVariable(const ast::Variable& variable) override;
  void PrintLoad(const ast::Expression& place, Precedence context) override;
  void PrintBinary(const ast::Binary& binary, Precedence context) override;
  void PrintIndex(const ast::Index& index, Precedence context) override;
  void PrintCall(const ast::Call& call, Precedence context) override;
  void PrintAssign(const ast::Assign& assign) override;
  void PrintOperand(const ast::Expression* operand, Precedence context) override;
  void PrintIntLiteral(const ast::Expression* literal);
  void PrintOtherBinary(const ast::Binary& binary, Precedence context);
  void PrintBitcast(const ast::Type& type, const ast::Expression* value);
  void PrintInitializer(const ast::Expression* initializer);
  void PrintInitializer(const ast::Value& value);
  void PrintConstruct(const ast::Call& call, Precedence context);
  void PrintUserCall(const ast::Call& call);
  void PrintBuiltin(const ast::Call& call, Precedence context);
  void PrintWideAtomic(const ast::Call& call);
  void PrintBufferLoad(const ast::Call& place, const ast::Type& as);
  void PrintBufferStore(const ast::Call& place, const ast::Expression* value);
  void OpenBufferAccess(const ast::Call& place, bool is_store);

  // textures.cc
  void PrintTexture(const ast::TextureCall& call, Precedence context) override;
  void PrintSample(const ast::TextureCall& call);
  void PrintCoordinates(ast::TypeKind scalar, const ast::TextureOperands& operands);

  // extensions.cc
  void PrintNativeType(const ast::Type& type);
  void PrintBindingArray(const transform::Resource& resource);
  void PrintBindingElement(const ast::Index& element);
  void PrintTexelAtomic(const ast::TextureCall& call);
  void PrintRayField(const ast::Call& call);
  void RequireForResource(const ast::Variable& variable);

  bool fxc_;
  bool has_ray_helper_ = false;
  bool refused_ = false;
  bool uses_f16_ = false;
  bool needs_6_6_ = false;
  bool has_outputs_ = false;
  Version shader_model_;
  Map<const void*, std::string_view> typedefs_;  // By array type.
};

}  // namespace umber::writer::hlsl

#endif  // UMBER_SRC_WRITER_HLSL_PRINTER_H_
