// SPDX-License-Identifier: Apache-2.0
//
// Prints the lowered form as GLSL, for ES or the desktop. It notes each feature that it uses, and
// prints the header last, when the extensions are known.
//
// A buffer is a block whose members are those of its structure; any other type is the block's one
// member, `value`. So is an array that GLSL cannot nest, in a structure of its own: see types.cc.
#ifndef UMBER_SRC_WRITER_GLSL_PRINTER_H_
#define UMBER_SRC_WRITER_GLSL_PRINTER_H_

#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "src/writer/glsl/language.h"
#include "src/writer/glsl/webgl_types.h"
#include "src/writer/text/printer.h"

namespace umber::writer::glsl {

using text::Precedence;

// What not every version has. shader.cc says which do, and under which extension.
enum class Feature : uint8_t {
  kCompute,
  kStorageBuffers,
  kStorageTextures,
  kMultisampledTextures,
  kCubeArrays,
  kShadowLod,
  kF16,
  kWideAtomics,
  kSampleVariables,
  kSampleInterpolation,
  kClipDistances,
  kDualSourceBlending,
  kPrimitiveIndex,
  kSubgroups,
  kSubgroupVotes,
  kSubgroupArithmetic,
  kSubgroupBallots,
  kSubgroupShuffles,
  kSubgroupRelativeShuffles,
  kQuads,
  kSubgroupF16,
  kInt64,
  kF64,
  kTextureAtomics,
  kEarlyDepthTests,
  kBarycentrics,
  kViewIndex,
  kSubgroupSizeControl,
};

class Printer final : text::Printer {
 public:
  explicit Printer(const Job& job);

  void PrintShader();

 private:
  enum class Packing : uint8_t { kNone, kStd140, kStd430 };

  // How GLSL lays out an array or structure in a buffer.
  struct Layout {
    uint32_t align = 0;
    bool padded = false;  // It or a part of it needs padding members, and so a type of its own.
    std::string_view name = {};  // Once that type is declared.
  };

  // shader.cc
  void Require(Feature feature, Span span);
  bool Uses(Feature feature) const {
    return (features_ >> static_cast<uint32_t>(feature) & 1) != 0;
  }
  void PrintHeader();
  void DeclareVariable(const ast::ModuleVariable& variable);
  void DeclareGlobal(std::string_view qualifier, const ast::Variable& variable);
  std::string_view DeclareResource(const transform::Resource& resource);
  std::string_view DeclareBlock(const ast::ModuleVariable& variable);
  std::string_view DeclarePlainUniform(const ast::ModuleVariable& variable);
  std::string_view DeclareTexture(const transform::Resource& resource);
  void PrintImageQualifiers(const ast::ModuleVariable& variable);
  std::string_view StageName(std::string_view name);
  void PrintSignature(const ast::Function& function) override;
  void PrintDeclare(const ast::Variable& variable) override;

  // interface.cc
  void DeclareBuiltinValue(const ast::Variable& variable);
  void DeclareLocation(const ast::Variable& variable);
  bool IsVaryingLocation(const ast::Variable& variable) const;
  void PrintInterfaceVariable(const ast::Variable& variable);
  bool MustMoveToPixelCenter(const ast::Variable& variable) const;
  void PrintAssign(const ast::Assign& assign) override;

  // types.cc
  void PrintOtherType(const ast::Type& type) override;
  void PrintTextureType(const ast::Type& type, bool compares);
  void PrintAggregateDeclarator(const ast::Type& type, std::string_view name) override;
  void PrintPackedDeclarator(const ast::Type& type, std::string_view name, Packing packing);
  void PrintElementType(const ast::Type& type, Packing packing);
  bool IsWrapped(const ast::Type& element) const;
  bool IsFlat(const ast::Type& type) { return language_.IsWebGl() && webgl_types_.IsFlat(type); }
  Layout& LayoutOf(const ast::Type& type, Packing packing);
  uint32_t AlignOf(const ast::Type& type, Packing packing);
  uint64_t EndOf(const ast::StructMember& member, Packing packing);
  uint64_t PrintPackedMembers(const ast::Struct& type, Packing packing);
  void PrintPadding(const ast::Struct& type, uint64_t from, uint64_t to, Packing packing);

  // expressions.cc
  void PrintValue(const ast::Value& value, Precedence context) override;
  void PrintAggregate(const ast::Type& type, absl::FunctionRef<void(uint32_t)> print_part);
  void PrintVariable(const ast::Variable& variable) override;
  void PrintUnary(const ast::Unary& unary, Precedence context) override;
  void PrintBinary(const ast::Binary& binary, Precedence context) override;
  void PrintIndex(const ast::Index& index, Precedence context) override;
  void PrintMember(const ast::Member& member, Precedence context) override;
  void PrintCall(const ast::Call& call, Precedence context) override;
  void PrintOtherCall(const ast::Call& call, Precedence context);
  void PrintVectorComparison(const ast::Binary& binary);
  void PrintSelect(const ast::Call& call, Precedence context);
  void PrintTexture(const ast::TextureCall& call, Precedence context) override;

  // webgl.cc
  void PrintFlatConstant(const ast::Expression& constant);
  bool FitsWebGl(const ast::Type& type);
  void CheckWebGlDepths() const;

  Language language_;
  uint32_t features_ = 0;                             // A bit for each that is used.
  Map<uint64_t, Layout*> layouts_;                    // By type and packing.
  Map<const void*, std::string_view> uniform_names_;  // By variable, for those in no block.
  WebGlTypes webgl_types_;
};

}  // namespace umber::writer::glsl

#endif  // UMBER_SRC_WRITER_GLSL_PRINTER_H_
