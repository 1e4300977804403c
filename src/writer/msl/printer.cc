// SPDX-License-Identifier: Apache-2.0
//
// The file as a whole, its functions, and how they reach the module's variables.

#include "src/writer/msl/printer.h"

#include <algorithm>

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

// With a width, a matrix's shape or `8_t` after them, these are types too.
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
      constants_(job.arena),
      needs_globals_(job.arena.NewArray<bool>(job.lowered.function_count)),
      resources_(job.arena.NewArray<const transform::Resource*>(job.lowered.variable_count)) {}

void Printer::Write() {
  NameEntryPoint(IsReservedInMetal);
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    has_globals_ |= !IsIo(*variable);
    if (variable->space == AddressSpace::kUniform || variable->space == AddressSpace::kStorage) {
      MarkSharedWithHost(*variable->type);
    }
  }
  if (has_globals_) DeclareGlobals();
  for (const ast::Function* function : lowered_.functions) PrintFunction(*function);
  out_ << "#include <metal_stdlib>\nusing namespace metal;\n\n";
  Finish();
}

void Printer::DeclareGlobals() {
  DeclareStruct("umber_Globals", [&] {
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (IsIo(*variable)) continue;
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
  uses_globals_ = false;
  PrintDeclarator(*function.return_type, NameOf(function));
  out_ << '(';
  parameters_start_ = out_.size();
  for (const ast::Variable* parameter : function.parameters) {
    if (out_.size() != parameters_start_) out_ << ", ";
    if (parameter->space == AddressSpace::kNone) {
      PrintDeclarator(*parameter->type, NameOf(*parameter));
    } else {
      PrintReference(*parameter);
    }
  }
  out_ << ')';
}

// Only now is it known whether the function needs `g`. Making room for it is cheaper than a walk.
void Printer::PrintEpilogue(const ast::Function& function) {
  if (&function == &lowered_.entry_point()) return PrintEntryEpilogue();
  if (!uses_globals_) return;
  needs_globals_[function.id] = true;
  const std::string_view parameter =
      function.parameters.empty() ? "thread umber_Globals& g" : "thread umber_Globals& g, ";
  const size_t moved = out_.size() - parameters_start_;
  char* start = out_.Extend(parameter.size()) - moved;
  std::memmove(start + parameter.size(), start, moved);
  std::copy(parameter.begin(), parameter.end(), start);
}

void Printer::PrintUserCall(const ast::Call& call) {
  const ast::Function& callee = ast::CalleeOf(call);
  out_ << NameOf(callee) << '(';
  if (needs_globals_[callee.id]) {
    uses_globals_ = true;
    out_ << (call.arguments.empty() ? "g" : "g, ");
  }
  PrintList(call.arguments);
  out_ << ')';
}

void Printer::PrintVariable(const ast::Variable& variable, Precedence /*context*/) {
  if (variable.space == AddressSpace::kInput) {
    if (variable.io->location) out_ << "in.";
  } else if (variable.space == AddressSpace::kOutput) {
    if (!variable.type->Is(ast::TypeKind::kArray)) out_ << "out.";
  } else if (variable.module_scope) {
    uses_globals_ = true;
    out_ << "g.";
  }
  out_ << NameOf(variable);
}

}  // namespace umber::writer::msl
