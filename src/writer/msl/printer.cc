// SPDX-License-Identifier: Apache-2.0
//
// The file as a whole, its functions, and the names of variables.

#include "src/writer/msl/printer.h"

#include <algorithm>

#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::AddressSpace;

// C++'s keywords, and what Metal adds to them or the entry point's own text relies on.
constexpr std::string_view kReservedWords =
    " alignas alignof and and_eq asm auto bitand bitor break case catch char16_t char32_t class "
    "compl const const_cast constexpr continue decltype default delete do dynamic_cast else enum "
    "explicit export extern false for friend goto if inline main mutable namespace new noexcept "
    "not not_eq nullptr operator or or_eq private protected public register reinterpret_cast "
    "return signed sizeof static static_assert static_cast struct switch template this "
    "thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
    "volatile wchar_t while xor xor_eq "
    "constant device fragment kernel object_data ray_data thread threadgroup threadgroup_barrier "
    "threadgroup_imageblock vertex metal as_type assert offsetof size_t ptrdiff_t intptr_t "
    "uintptr_t vec access array bias component level mem_flags sampler discard_fragment ";

// These start the names of types, such as `float`, `float3`, `float2x2` and `uint8_t`.
constexpr std::string_view kTypeStems =
    " bfloat bool char double float half int llong long short uchar uint ullong ulong ushort "
    "gradient gradientcube depthcube texturecube ";

constexpr std::string_view kReservedPrefixes[] = {
    "_",       "atomic_",   "depth2d",   "depthcube_", "memory_",
    "packed_", "texture1d", "texture2d", "texture3d",  "texturecube_"};

bool IsReservedInMetal(std::string_view name) {
  // Metal's macros have no lower case. Short names, such as VS, are not among them.
  const bool has_lower_case =
      std::any_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
  if (!has_lower_case && name.size() > 2) return true;
  for (const std::string_view prefix : kReservedPrefixes) {
    if (name.starts_with(prefix)) return true;
  }
  const std::string_view stem = name.substr(0, name.find_first_of("123468"));
  return text::ListsWord(kReservedWords, name) ||
         (!stem.empty() && text::ListsWord(kTypeStems, stem));
}

}  // namespace

Printer::Printer(const Job& job)
    : text::Printer(job, {.language = builtin::Language::kMsl}),
      shared_with_host_(job.arena),
      holds_matrix_(job.arena),
      holders_(job.arena) {}

void Printer::Write() {
  NameEntryPoint(IsReservedInMetal);
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (variable->space == AddressSpace::kUniform || variable->space == AddressSpace::kStorage) {
      MarkSharedWithHost(*variable->type);
    }
  }
  for (const ast::Variable* constant : lowered_.constants) DeclareConstant(*constant);
  const auto is_global = [](const ast::Variable* variable) { return IsGlobal(*variable); };
  if (std::ranges::any_of(lowered_.variables, is_global)) DeclareGlobals();
  for (const ast::Function* function : lowered_.functions) PrintFunction(*function);
  out_ << "#include <metal_stdlib>\nusing namespace metal;\n\n";
  Finish();
}

// Metal refuses a matrix at program scope, since it would need a global constructor. So a constant
// that holds one is a function.
void Printer::DeclareConstant(const ast::Variable& constant) {
  const bool is_function = HoldsMatrix(*constant.type);
  TopLevel([&] {
    if (!is_function) out_ << "constant ";
    PrintDeclarator(*constant.type, NameOf(constant));
    out_ << (is_function ? "() { return " : " = ");
    Print(constant.initializer);
    out_ << (is_function ? "; }" : ";");
  });
}

// It holds the private variables themselves, and refers to the others.
void Printer::DeclareGlobals() {
  DeclareStruct("umber_Globals", [&] {
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (!IsGlobal(*variable)) continue;
      NewLine();
      if (variable->space == AddressSpace::kPrivate) {
        PrintDeclarator(*variable->type, NameOf(*variable));
      } else {
        PrintReference(*variable);
      }
      out_ << ';';
    }
  });
}

void Printer::PrintSignature(const ast::Function& function) {
  if (&function == &lowered_.entry_point()) return PrintEntrySignature();
  PrintDeclarator(*function.return_type, NameOf(function));
  out_ << '(';
  for (const ast::Variable* parameter : function.parameters) {
    if (parameter != function.parameters.front()) out_ << ", ";
    if (parameter->type == &kGlobalsType) {
      out_ << "thread umber_Globals& g";
    } else if (parameter->space == AddressSpace::kNone) {
      PrintDeclarator(*parameter->type, NameOf(*parameter));
    } else {
      PrintReference(*parameter);
    }
  }
  out_ << ')';
}

void Printer::PrintDeclare(const ast::Variable& variable) {
  if (variable.type != &kGlobalsType) return text::Printer::PrintDeclare(variable);
  out_ << "umber_Globals g = ";
  PrintGather(variable.initializer->As<ast::Call>());
}

void Printer::PrintVariable(const ast::Variable& variable, Precedence /*context*/) {
  if (variable.module_scope) return PrintModuleVariable(variable);
  out_ << (variable.type == &kGlobalsType ? "g" : NameOf(variable));
}

// It stays out of line, so that the far more frequent locals do not pay for its frame.
[[gnu::noinline]] void Printer::PrintModuleVariable(const ast::Variable& variable) {
  if (IsGlobal(variable)) {
    if (gathering_) return PrintBound(variable);
    out_ << "g.";
  } else if (variable.space == AddressSpace::kOutput) {
    out_ << "out.";
  } else if (variable.space == AddressSpace::kInput && variable.io->location) {
    out_ << "in.";
  }
  out_ << NameOf(variable);
  if (variable.kind == ast::DeclarationKind::kConst && HoldsMatrix(*variable.type)) out_ << "()";
}

}  // namespace umber::writer::msl
