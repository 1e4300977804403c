// SPDX-License-Identifier: Apache-2.0
//
// The overloads of a builtin, as an author is shown them.
#ifndef UMBER_SRC_BUILTIN_SIGNATURE_PRINTER_H_
#define UMBER_SRC_BUILTIN_SIGNATURE_PRINTER_H_

#include <bit>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "src/base/formatter.h"
#include "src/builtin/builtin.h"
#include "src/builtin/signature.h"

namespace umber::builtin {

// The dimensions that each of `kTextureClassNames` comes in.
inline constexpr uint8_t kDimensionsOfClass[] = {0b111111, 0b10, 0b110110, 0b10,
                                                 0b1111,   0b10, 0b1111,   0b1111};

// Visits each signature, once for each kind and dimension of texture that it takes.
template <typename Visit>
void ForEachOverload(ast::Op op, Visit visit) {
  for (const Signature& signature : SignaturesOf(op)) {
    if (signature.textures == 0) visit(signature);
    for (unsigned kind = 0; kind < std::size(kDimensionsOfClass); ++kind) {
      if ((signature.textures & SetOf(kind)) == 0) continue;
      for (unsigned dimension = 0; dimension < std::size(ast::kDimensionNames); ++dimension) {
        if ((signature.dimensions & kDimensionsOfClass[kind] & SetOf(dimension)) == 0) continue;
        Signature instance = Specialize(signature, static_cast<ast::TextureDimension>(dimension));
        instance.textures = static_cast<uint8_t>(SetOf(kind));
        visit(instance);
      }
    }
  }
}

// Writes a signature as the spec would.
class SignaturePrinter {
 public:
  SignaturePrinter(const Signature& signature, Formatter& out) : signature_(signature), out_(out) {}

  void Print(ast::Op op) {
    const Pattern* parameters = signature_.parameters;
    if (Has(op, kOperator)) {
      if (signature_.count == 2) PrintType(parameters[0]);
      Append(signature_.count == 2 ? " " : "", NameOf(op), signature_.count == 2 ? " " : "");
      PrintType(parameters[signature_.count - 1]);
    } else {
      Append(NameOf(op), signature_.templated ? "<X>(" : "(");
      for (size_t i = 0; i < signature_.count; ++i) {
        Append(i == signature_.required ? "[" : "", i == 0 ? "" : ", ");
        if (parameters[i].name != kUnnamed) Append(kParameterNames[parameters[i].name], ": ");
        PrintType(parameters[i]);
      }
      Append(signature_.required < signature_.count ? "])" : ")");
    }
    if (signature_.result.form != Form::kVoid) {
      Append(" -> ");
      PrintType(signature_.result);
    }
    PrintConstraints(op);
  }

 private:
  template <typename... Pieces>
  void Append(Pieces... pieces) {
    (out_ << ... << pieces);
  }

  void PrintComponent(uint8_t component) {
    if (component == kScalarS && std::has_single_bit(signature_.scalars)) {
      component = static_cast<uint8_t>(BestOf(signature_.scalars));
    }
    names_s_ |= component == kScalarS;
    Append(component == kEitherInteger ? "i32|u32"
           : component == kExponent    ? "i32"
                                       : kComponentNames[component]);
  }

  void PrintLanes(const Pattern& pattern) {
    if (pattern.rows == 1) return PrintComponent(pattern.component);
    if (pattern.rows == kExtentOfT) {
      names_t_ = true;
      Append("T");
      if (pattern.component == kScalarS) return;
    } else if (pattern.columns == 1) {
      Append("vec", kExtentNames[pattern.rows]);
    } else {
      Append("mat", kExtentNames[pattern.columns], "x", kExtentNames[pattern.rows]);
    }
    Append("<");
    PrintComponent(pattern.component);
    Append(">");
  }

  void PrintTexture() {
    const std::string_view dimension =
        ast::kDimensionNames[std::countr_zero(signature_.dimensions)];
    const std::string_view kind = kTextureClassNames[std::countr_zero(signature_.textures)];
    if (kind == "external") return Append("texture_external");
    if (kind == "atomic") return Append("texture_storage_", dimension, "<F, atomic>");
    if (kind.ends_with("able")) {
      return Append("texture_storage_", dimension, "<F, ", kind == "readable" ? "read" : "write",
                    "|read_write>");
    }
    Append("texture_");
    if (kind != "sampled") Append(kind, "_");
    Append(dimension);
    if (kind.starts_with("depth")) return;
    Append("<");
    PrintComponent(kScalarS);
    Append(">");
  }

  void PrintType(const Pattern& pattern) {
    if (pattern.form == Form::kTexture) return PrintTexture();
    const std::string_view name = ast::NameOf(kFormNames, pattern.form);
    Append(name);
    if (!name.empty() && name.back() != '<') return;
    PrintLanes(pattern);
    for (const char letter : name) {
      if (letter == '<') Append('>');
    }
  }

  void PrintConstraints(ast::Op op) {
    if (op == ast::Op::kWorkgroupUniformLoad && !names_s_) Append(", where X is constructible");
    if (!names_t_ && !names_s_) return;
    if (signature_.textures != 0) return Append(", where S is the type of the texture's channels");
    Append(names_t_ && names_s_ ? ", where T is S or vecN<S> and S is "
           : names_t_           ? ", where T is a scalar or vector of "
                                : ", where S is ");
    for (ScalarSet rest = signature_.scalars & kConcreteScalars & ~k64BitScalars; rest != 0;) {
      Append(ast::NameOf(kComponentNames, BestOf(rest)));
      rest &= static_cast<ScalarSet>(rest - 1);
      if (rest != 0) Append(std::has_single_bit(rest) ? " or " : ", ");
    }
    if (op == ast::Op::kBitcast) Append(", and so is X, of the same size");
  }

  const Signature& signature_;
  Formatter& out_;
  bool names_t_ = false;
  bool names_s_ = false;
};

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_SIGNATURE_PRINTER_H_
