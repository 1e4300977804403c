// SPDX-License-Identifier: Apache-2.0
//
// An index of a SPIR-V module, made in one pass. Everything else is decoded when an entry point
// reaches it, so what a module only declares is never held against it.
#ifndef UMBER_SRC_READER_SPIRV_BINARY_MODULE_H_
#define UMBER_SRC_READER_SPIRV_BINARY_MODULE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "src/reader/spirv/binary/instruction.h"
#include "umber/language.h"

namespace umber::reader::spirv {

inline constexpr uint32_t kHeaderWords = 5;

struct Decoration {
  static constexpr uint32_t kWhole = UINT32_MAX;

  uint32_t kind;
  uint32_t member;  // Or `kWhole`.
  uint32_t value;
  const Decoration* next;
};

struct MemberName {
  Instruction naming;  // An OpMemberName.
  const MemberName* next;
};

// What the module says of one id.
struct Entry {
  std::optional<uint32_t> Find(spv::Decoration kind) const {
    for (const Decoration* each = decorations; each != nullptr; each = each->next) {
      if (each->kind == kind && each->member == Decoration::kWhole) return each->value;
    }
    return std::nullopt;
  }
  std::string_view name() const { return naming ? naming.StringAt(2) : std::string_view(); }
  bool Is(spv::Op op) const { return definition && definition.op() == op; }

  Instruction definition;  // Set for what lies outside functions, for functions and for labels.
  Instruction naming;
  const Decoration* decorations = nullptr;
  const MemberName* member_names = nullptr;
  // What a later stage has made of it. Each kind of definition has one kind of meaning.
  void* meaning = nullptr;
  struct Value* value = nullptr;
};

// The meaning of a label.
struct Block {
  Instruction loop_merge;         // If it is a loop's header.
  Instruction last_branch;        // To it, so that one with several edges counts once.
  uint32_t predecessors = 0;      // With unreachable ones, and the back edge.
  uint32_t translated_in = 0;     // The serial number of a function of the draft.
  const void* case_of = nullptr;  // The switch that is being translated, if it is a target of it.
  uint32_t case_index = 0;
  // If set, the block does nothing but return, and an edge to it returns in its place.
  Instruction sole_return;
};

class Module {
 public:
  // `words` are in the host's byte order.
  Module(List<uint32_t> words, Arena& arena, Diagnostics& diagnostics);

  Entry& operator[](uint32_t id) {
    if (id == 0 || id >= entries_.size()) [[unlikely]] {
      Invalid("an operand is missing, or is not an id");
    }
    Entry*& entry = entries_[id];
    if (entry == nullptr) entry = arena_.New<Entry>();
    return *entry;
  }
  Instruction DefinitionOf(uint32_t id) {
    const Instruction definition = Known(id).definition;
    if (!definition) InvalidId(id, "is used where it is not defined");
    return definition;
  }
  Block& BlockOf(uint32_t label) {
    const Entry& entry = Known(label);
    if (!entry.Is(spv::OpLabel)) InvalidId(label, "is not a label");
    return *static_cast<Block*>(entry.meaning);
  }
  // As the subscript, but it makes no entry, and so is quicker.
  const Entry& Known(uint32_t id) const {
    static constexpr Entry kNothing;
    return id < entries_.size() && entries_[id] != nullptr ? *entries_[id] : kNothing;
  }
  Instruction At(uint32_t offset) const { return Instruction(words_.data() + offset); }
  uint32_t OffsetOf(Instruction instruction) const {
    return static_cast<uint32_t>(instruction.words() - words_.data());
  }

  // Diagnostics are about `current`. The first error ends the work.
  [[noreturn, gnu::cold]] void Invalid(std::string_view why) const;
  [[noreturn, gnu::cold]] void Refuse(std::string_view feature) const;
  [[noreturn, gnu::cold]] void PassLimit(std::string_view what) const;
  [[gnu::cold]] void Warn(const char* code, std::string_view message) const;
  void Spend(uint64_t steps) const {
    if (!arena_.work().Spend(steps)) [[unlikely]] {
      PassLimit("work");
    }
  }

  // Names a feature together with the extension that it needs.
  std::string_view Lack(std::string_view feature, Extension extension) const;

  Instruction current;
  ExtensionSet allowed;

  Vector<Instruction> entry_points;
  Vector<Instruction> execution_modes;
  Vector<Instruction> variables;
  Vector<Instruction> spec_constants;
  uint32_t workgroup_size = 0;  // The constant that is that built-in, if any.
  bool has_atomics = false;
  bool has_barriers = false;
  bool has_matrices = false;  // Cooperative ones.
  // Whether code could tell an invocation that has ended from one that is only demoted.
  bool observes_termination = false;
  List<uint32_t> words() const { return words_; }

 private:
  [[noreturn, gnu::cold]] void InvalidId(uint32_t id, std::string_view why) const;
  void Index(Instruction instruction);
  void IndexInFunction(Instruction instruction);
  void Define(uint32_t id, Instruction instruction);
  void Decorate(uint32_t id, uint32_t member, uint32_t kind, uint32_t value);
  void ApplyGroup(Instruction instruction);
  void AddEdge(uint32_t label, Instruction branch);
  Block& NewOrOldBlock(uint32_t label);

  List<uint32_t> words_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  std::span<Entry*> entries_;
  bool in_function_ = false;
  Block* block_ = nullptr;
};

// A node's span is the offset of its instruction in bytes, with no length.
constexpr Span SpanAt(uint32_t word) { return {word * 4, word * 4}; }

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_BINARY_MODULE_H_
