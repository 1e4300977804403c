// SPDX-License-Identifier: Apache-2.0
//
// From words to a SpirvModule, with the checks that make the model safe to walk, and back.
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "src/base/out_of_memory.h"
#include "src/spirv_module/grammar.h"
#include "src/spirv_module/id_map.h"
#include "src/spirv_module/instruction.h"
#include "src/spirv_module/operand_reader.h"
#include "umber/spirv_module.h"

namespace umber {
namespace spirv_module {
namespace {

constexpr size_t kMaxInstructionWords = 0xFFFF;

void SwapBytes(std::vector<uint32_t>& words) {
  for (uint32_t& word : words) {
    word = word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
  }
}

// The specification's "Logical Layout of a Module".
enum class Section : uint8_t {
  kCapabilities,
  kExtensions,
  kImports,
  kMemoryModel,
  kEntryPoints,
  kExecutionModes,
  kDebug,
  kAnnotations,
  kCode,
};

Section SectionOf(uint16_t opcode) {
  switch (opcode) {
    case spv::OpCapability: return Section::kCapabilities;
    case spv::OpExtension: return Section::kExtensions;
    case spv::OpExtInstImport: return Section::kImports;
    case spv::OpMemoryModel:
    case spv::OpSamplerImageAddressingModeNV: return Section::kMemoryModel;
    case spv::OpEntryPoint: return Section::kEntryPoints;
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId: return Section::kExecutionModes;
    case spv::OpString:
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpSourceExtension:
    case spv::OpName:
    case spv::OpMemberName:
    case spv::OpModuleProcessed: return Section::kDebug;
    case spv::OpDecorate:
    case spv::OpDecorateId:
    case spv::OpDecorateString:
    case spv::OpMemberDecorate:
    case spv::OpMemberDecorateString:
    case spv::OpDecorationGroup:
    case spv::OpGroupDecorate:
    case spv::OpGroupMemberDecorate: return Section::kAnnotations;
    default: return Section::kCode;
  }
}

bool IsTerminator(uint16_t opcode) {
  switch (opcode) {
    case spv::OpBranch:
    case spv::OpBranchConditional:
    case spv::OpSwitch:
    case spv::OpReturn:
    case spv::OpReturnValue:
    case spv::OpKill:
    case spv::OpUnreachable:
    case spv::OpTerminateInvocation:
    case spv::OpIgnoreIntersectionKHR:
    case spv::OpTerminateRayKHR:
    case spv::OpEmitMeshTasksEXT: return true;
    default: return false;
  }
}

bool IsUnknown(uint16_t opcode) { return FindOpcode(opcode) == nullptr; }

// Extensions add opcodes to any section. Those that SectionOf does not list get the benefit of the
// doubt.
bool MayBeAnywhere(uint16_t opcode) {
  return SectionOf(opcode) == Section::kCode &&
         (opcode > spv::OpTerminateInvocation || IsUnknown(opcode));
}

bool MayBeOutsideBlock(uint16_t opcode) {
  return opcode == spv::OpLine || opcode == spv::OpNoLine || opcode == spv::OpExtInst ||
         (MayBeAnywhere(opcode) && !IsTerminator(opcode));
}

class Decoder {
 public:
  Decoder(std::span<const uint32_t> words, SpirvModule& module) : words_(words), module_(module) {}

  std::optional<SpirvError> Run() {
    module_.version = words_[1];
    module_.generator = words_[2];
    module_.bound = words_[3];
    module_.schema = words_[4];
    if ((module_.version & 0xFFFF00FF) != 0x00010000) return SpirvError{1, "not SPIR-V 1.x"};

    for (size_t count = 0; offset_ < words_.size(); offset_ += count) {
      count = words_[offset_] >> spv::WordCountShift;
      if (!DecodeInstruction(count)) return error_;
    }
    if (in_function_) return SpirvError{offset_, "the module ends inside a function"};
    if (!has_memory_model_) return SpirvError{offset_, "the module has no OpMemoryModel"};
    return CheckForwardUses();
  }

 private:
  bool DecodeInstruction(size_t count) {
    if (count == 0) return Fail(0, "has a word count of 0");
    if (count > words_.size() - offset_) return Fail(0, "runs past the end of the module");

    Instruction instruction;
    instruction.opcode = static_cast<uint16_t>(words_[offset_]);
    const std::span<const uint32_t> words = words_.subspan(offset_, count);
    if (!DecodeResult(words, instruction)) return false;
    const size_t first = FirstOperandWord(instruction);
    const std::span<const uint32_t> operands = words.subspan(first);
    instruction.operands.assign(operands.begin(), operands.end());

    if (!reader_.Read(instruction)) return Fail(first + reader_.position(), reader_.error());
    for (const size_t index : reader_.ids()) {
      if (!UseId(first + index)) return false;
    }
    return CheckSection(instruction.opcode) && Place(std::move(instruction));
  }

  bool DecodeResult(std::span<const uint32_t> words, Instruction& instruction) {
    const Rule* rule = FindOpcode(instruction.opcode);
    if (rule == nullptr) {
      // Any of its words may be a result.
      for (const uint32_t word : words.subspan(1)) maybe_defined_.Add(word);
      return true;
    }
    size_t word = 1;
    for (const uint16_t operand : rule->operands()) {
      const Form form = Unpack(operand).kind.form;
      if (form != Form::kResultType && form != Form::kResult) break;
      if (word == words.size()) return Fail(word, "has too few operands");
      if (!(form == Form::kResult ? DefineId(word) : UseId(word))) return false;
      (form == Form::kResult ? instruction.id : instruction.type) = words[word];
      ++word;
    }
    return true;
  }

  bool CheckBound(size_t word) {
    const uint32_t id = words_[offset_ + word];
    if (id != 0 && id < module_.bound) return true;
    return Fail(word, absl::StrCat("has id ", id, ", which is 0 or not below the module's bound"));
  }

  bool DefineId(size_t word) {
    const uint32_t id = words_[offset_ + word];
    return CheckBound(word) &&
           (defined_.Add(id) || Fail(word, absl::StrCat("defines id ", id, " again")));
  }

  bool UseId(size_t word) {
    if (!defined_.Has(words_[offset_ + word])) forward_uses_.push_back(offset_ + word);
    return CheckBound(word);
  }

  std::optional<SpirvError> CheckForwardUses() const {
    for (const size_t offset : forward_uses_) {
      const uint32_t id = words_[offset];
      if (!defined_.Has(id) && !maybe_defined_.Has(id)) {
        return SpirvError{offset, absl::StrCat("id ", id, " is never defined")};
      }
    }
    return std::nullopt;
  }

  bool CheckSection(uint16_t opcode) {
    if (MayBeAnywhere(opcode)) return true;
    if (SectionOf(opcode) < section_) return Fail(0, "belongs in an earlier section");
    section_ = SectionOf(opcode);
    if (opcode == spv::OpMemoryModel && std::exchange(has_memory_model_, true)) {
      return Fail(0, "is a second OpMemoryModel");
    }
    return true;
  }

  bool Place(Instruction instruction) {
    if (in_function_) return PlaceInFunction(std::move(instruction), module_.functions.back());
    const uint16_t opcode = instruction.opcode;
    if (opcode == spv::OpFunction) {
      SpirvModule::Function& function = module_.functions.emplace_back();
      function.return_type = instruction.type;
      function.id = instruction.id;
      function.control = WordAt(instruction, 0);
      function.type = WordAt(instruction, 1);
      in_function_ = true;
      return instruction.operands.size() == 2 || Fail(5, "has too many operands");
    }
    if (opcode == spv::OpFunctionParameter || opcode == spv::OpLabel ||
        opcode == spv::OpFunctionEnd || IsTerminator(opcode) ||
        (!module_.functions.empty() && !MayBeOutsideBlock(opcode))) {
      return Fail(0, "is outside a function");
    }
    (module_.functions.empty() ? module_.globals : module_.functions.back().after)
        .push_back(std::move(instruction));
    return true;
  }

  bool PlaceInFunction(Instruction instruction, SpirvModule::Function& function) {
    switch (instruction.opcode) {
      case spv::OpFunction: return Fail(0, "starts a function inside another");
      case spv::OpFunctionParameter:
        if (!function.blocks.empty()) return Fail(0, "is a parameter after the first block");
        function.parameters.push_back({TakePending(), instruction.type, instruction.id});
        return true;
      case spv::OpLabel:
        if (!CheckBlockEnded(function)) return false;
        function.blocks.push_back({TakePending(), instruction.id, {}});
        in_block_ = true;
        return true;
      case spv::OpFunctionEnd:
        if (!CheckBlockEnded(function)) return false;
        function.before_end = TakePending();
        in_function_ = in_block_ = false;
        return true;
      default: break;
    }
    if (in_block_) {
      in_block_ = !IsTerminator(instruction.opcode);
      function.blocks.back().instructions.push_back(std::move(instruction));
      return true;
    }
    if (!MayBeOutsideBlock(instruction.opcode)) return Fail(0, "is outside a block");
    pending_.push_back(std::move(instruction));
    return true;
  }

  bool CheckBlockEnded(const SpirvModule::Function& function) {
    if (!in_block_) return true;
    const std::vector<Instruction>& instructions = function.blocks.back().instructions;
    return (!instructions.empty() && IsUnknown(instructions.back().opcode)) ||
           Fail(0, "follows a block with no terminator");
  }

  std::vector<Instruction> TakePending() { return std::exchange(pending_, {}); }

  bool Fail(size_t word, std::string_view problem) {
    error_ = {offset_ + word,
              absl::StrCat("the instruction with opcode ", words_[offset_] & spv::OpCodeMask, " ",
                           std::string(problem))};
    return false;
  }

  std::span<const uint32_t> words_;
  SpirvModule& module_;
  size_t offset_ = kHeaderWords;  // Of the current instruction.
  SpirvError error_;

  OperandReader reader_;
  IdMap defined_;
  IdMap maybe_defined_;
  std::vector<size_t> forward_uses_;

  Section section_ = Section::kCapabilities;
  bool has_memory_model_ = false;
  bool in_function_ = false;
  bool in_block_ = false;
  std::vector<Instruction> pending_;  // In a function, but in no block.
};

}  // namespace
}  // namespace spirv_module

std::optional<SpirvError> SpirvModule::Decode(std::span<const std::byte> binary) {
  const auto work = [&]() -> std::optional<SpirvError> {
    *this = {};
    std::vector<uint32_t> words(binary.size() / 4);
    if (!words.empty()) std::memcpy(words.data(), binary.data(), words.size() * 4);

    const bool swapped = !words.empty() && words[0] != spv::MagicNumber;
    if (swapped) spirv_module::SwapBytes(words);
    if (!words.empty() && words[0] != spv::MagicNumber) {
      return SpirvError{0, "not SPIR-V: the magic number is wrong"};
    }
    if (words.size() < spirv_module::kHeaderWords) {
      return SpirvError{words.size(), "the module ends inside its header"};
    }
    if (binary.size() % 4 != 0) return SpirvError{words.size(), "the module ends inside a word"};

    byte_swapped = swapped;
    std::optional<SpirvError> error = spirv_module::Decoder(words, *this).Run();
    if (error) *this = {};
    return error;
  };
  return GuardMemory(work, [&] {
    *this = {};
    return SpirvError{0, kOutOfMemory};
  });
}

std::vector<uint32_t> SpirvModule::Encode() const {
  return GuardMemory([&] {
    std::vector<uint32_t> words = {spv::MagicNumber, version, generator, bound, schema};
    spirv_module::ForEachInstruction(*this, [&](const Instruction& instruction) {
      // A count that does not fit becomes 0, which every reader refuses.
      size_t count = spirv_module::WordCount(instruction);
      if (count > spirv_module::kMaxInstructionWords) count = 0;
      words.push_back(static_cast<uint32_t>(count) << spv::WordCountShift | instruction.opcode);
      if (instruction.type != 0) words.push_back(instruction.type);
      if (instruction.id != 0) words.push_back(instruction.id);
      words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
    });
    if (byte_swapped) spirv_module::SwapBytes(words);
    return words;
  });
}

std::optional<SpirvError> SpirvModule::Check() const {
  const std::vector<uint32_t> words = Encode();
  if (words.empty()) return SpirvError{0, kOutOfMemory};
  return SpirvModule().Decode(std::as_bytes(std::span(words)));
}

}  // namespace umber
