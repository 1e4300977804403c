// SPDX-License-Identifier: Apache-2.0
#include "test/harness/hlsl/to_spirv.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <spirv/unified1/spirv.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "test/harness/system.h"
#include "umber/language.h"

namespace umber::test {
namespace {

constexpr size_t kHeaderWords = 5;

std::vector<uint32_t> WordsOf(std::string_view bytes) {
  std::vector<uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), words.size() * 4);
  return words;
}

// An OpDecorate with one operand, on something that has a name.
struct NamedDecoration {
  std::string name;
  spv::Decoration decoration;
  size_t operand;  // Its index in the module.
};

std::vector<NamedDecoration> NamedDecorations(const std::vector<uint32_t>& module) {
  std::map<uint32_t, std::string> names;
  std::vector<NamedDecoration> found;
  for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> spv::WordCountShift) {
    if ((module[at] & spv::OpCodeMask) == spv::OpName) {
      names[module[at + 1]] = reinterpret_cast<const char*>(&module[at + 2]);
    } else if (module[at] == (4 << spv::WordCountShift | spv::OpDecorate)) {
      found.push_back(
          {names[module[at + 1]], static_cast<spv::Decoration>(module[at + 2]), at + 3});
    }
  }
  return found;
}

// The registers in the bytecode's resource definitions, by the names that vkd3d gives them.
std::map<std::string, BindingPoint> RegistersOf(const std::string& dxbc) {
  const std::vector<uint32_t> chunk = WordsOf(dxbc.substr(dxbc.find("RDEF") + 8));
  const bool has_spaces = (chunk[4] & 0xffff) == 0x0501;
  // Indexed by D3D_SHADER_INPUT_TYPE.
  constexpr const char* kClasses[] = {"cb", "t", "t", "s", "u", "t", "u", "t", "u"};
  std::map<std::string, BindingPoint> registers;
  for (size_t i = 0; i < chunk[2]; ++i) {
    const uint32_t* binding = &chunk[chunk[3] / 4 + i * (has_spaces ? 10 : 8)];
    const uint32_t id = binding[has_spaces ? 9 : 5];
    registers[kClasses[binding[1]] + std::to_string(id)] = {has_spaces ? binding[8] : 0,
                                                            binding[5]};
  }
  return registers;
}

// For the size of a writable buffer, vkd3d 1.2 goes by two fields that it never set. So it divides
// the count of words by a stride, or shifts it, or leaves it as it is. This multiplies by four.
void MendBufferSizes(std::vector<uint32_t>& module) {
  constexpr uint32_t kMultiply = 5 << spv::WordCountShift | spv::OpIMul;
  const uint32_t four = module[3]++;
  size_t first_function = 0;
  uint32_t type = 0;
  for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> spv::WordCountShift) {
    const uint32_t op = module[at] & spv::OpCodeMask;
    if (op == spv::OpFunction && first_function == 0) first_function = at;
    if (op != spv::OpArrayLength) continue;
    type = module[at + 1];
    const uint32_t length = module[at + 2];
    const size_t next = at + (module[at] >> spv::WordCountShift);
    const uint32_t next_op = module[next] & spv::OpCodeMask;
    const bool scales =
        next_op == spv::OpUDiv || next_op == spv::OpIMul || next_op == spv::OpShiftLeftLogical;
    if (scales && module[next + 3] == length) {
      module[next] = kMultiply;
      module[next + 4] = four;
    } else {
      const uint32_t words = module[at + 2] = module[3]++;
      module.insert(module.begin() + static_cast<ptrdiff_t>(next),
                    {kMultiply, type, length, words, four});
    }
  }
  if (type == 0) return;
  module.insert(module.begin() + static_cast<ptrdiff_t>(first_function),
                {4 << spv::WordCountShift | spv::OpConstant, type, four, 4});
}

// vkd3d 1.2 gives a texture's size as floats if the query for integers is marked precise.
void MendTextureSizes(std::vector<uint32_t>& module) {
  bool queried = false;
  for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> spv::WordCountShift) {
    const uint32_t op = module[at] & spv::OpCodeMask;
    if (op == spv::OpImageQuerySize || op == spv::OpImageQuerySizeLod) queried = true;
    // A size padded from one number is of a 1D texture, for which FXC does ask for floats.
    if (module[at] == (7 << spv::WordCountShift | spv::OpCompositeConstruct)) queried = false;
    if (op == spv::OpConvertUToF && queried) module[at] = 4 << spv::WordCountShift | spv::OpBitcast;
    if (op == spv::OpConvertUToF || op == spv::OpBitcast) queried = false;
  }
}

// vkd3d 1.2 ends the body of a loop with a branch even if a `break` has ended it.
void MendLoopEnds(std::vector<uint32_t>& module) {
  constexpr uint32_t kBranch = 2 << spv::WordCountShift | spv::OpBranch;
  for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> spv::WordCountShift) {
    if (module[at] != kBranch || module[at + 2] != kBranch) continue;
    const auto second = module.begin() + static_cast<ptrdiff_t>(at) + 2;
    module.erase(second, second + 2);
  }
}

// The first token of each instruction of the bytecode that has this opcode.
std::vector<uint32_t> TokensOf(const std::string& dxbc, uint32_t wanted) {
  constexpr uint32_t kCustomData = 53;
  const std::vector<uint32_t> chunk = WordsOf(dxbc.substr(dxbc.find("SHEX") + 8));
  std::vector<uint32_t> tokens;
  for (size_t at = 2; at < chunk[1];) {
    const uint32_t opcode = chunk[at] & 0x7ff;
    if (opcode == wanted) tokens.push_back(chunk[at]);
    at += opcode == kCustomData ? chunk[at + 1] : chunk[at] >> 24 & 0x7f;
  }
  return tokens;
}

// For each `sync` in the bytecode, whether it waits for the other invocations.
std::vector<bool> SyncsThatWait(const std::string& dxbc) {
  constexpr uint32_t kSync = 190;
  constexpr uint32_t kThreadsInGroup = 1 << 11;
  std::vector<bool> waits;
  for (const uint32_t token : TokensOf(dxbc, kSync))
    waits.push_back((token & kThreadsInGroup) != 0);
  return waits;
}

// vkd3d 1.2 makes every barrier for device memory wait.
void MendBarriers(std::vector<uint32_t>& module, const std::vector<bool>& waits) {
  size_t next = 0;
  for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> spv::WordCountShift) {
    const uint32_t op = module[at] & spv::OpCodeMask;
    if (op != spv::OpControlBarrier && op != spv::OpMemoryBarrier) continue;
    if (waits.at(next++) || op == spv::OpMemoryBarrier) continue;
    module[at] = 3 << spv::WordCountShift | spv::OpMemoryBarrier;
    module.erase(module.begin() + static_cast<ptrdiff_t>(at) + 1);  // The scope of execution.
  }
}

bool HasPreciseProduct(const std::string& dxbc) {
  constexpr uint32_t kMultiply = 56;
  constexpr uint32_t kPreciseLanes = 0xf << 19;
  return std::ranges::any_of(TokensOf(dxbc, kMultiply),
                             [](uint32_t token) { return (token & kPreciseLanes) != 0; });
}

// vkd3d 1.2 drops `precise`, so lavapipe would multiply two constant factors first.
void MakeProductsPrecise(std::vector<uint32_t>& module) {
  std::vector<uint32_t> decorations;
  size_t first_decoration = 0;
  for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> spv::WordCountShift) {
    const uint32_t op = module[at] & spv::OpCodeMask;
    if (op == spv::OpDecorate && first_decoration == 0) first_decoration = at;
    if (op != spv::OpFMul) continue;
    decorations.insert(decorations.end(), {3 << spv::WordCountShift | spv::OpDecorate,
                                           module[at + 2], spv::DecorationNoContraction});
  }
  if (first_decoration == 0) return;  // It has no resource, and so no result.
  module.insert(module.begin() + static_cast<ptrdiff_t>(first_decoration), decorations.begin(),
                decorations.end());
}

char RegisterClassOf(SlotKind kind) {
  switch (kind) {
    case SlotKind::kUniformBuffer:
    case SlotKind::kExternalParameters:
    case SlotKind::kImmediates: return 'c';
    case SlotKind::kStorageBuffer:
    case SlotKind::kStorageTexture: return 'u';
    case SlotKind::kSampler: return 's';
    default: return 't';
  }
}

// Vulkan has one range of bindings where Direct3D has four.
uint32_t BindingOfRegister(char register_class, uint32_t number) {
  return number * 4 + static_cast<uint32_t>(std::string_view("cstu").find(register_class));
}

}  // namespace

std::vector<uint32_t> SpirvFromDxc(std::string_view object, bool dual_source) {
  std::vector<uint32_t> module = WordsOf(object);
  size_t second_source = 0;
  for (const NamedDecoration& named : NamedDecorations(module)) {
    if (named.decoration != spv::DecorationLocation) continue;
    // DXC numbers inputs and outputs in the order of their declaration.
    absl::string_view name(named.name);
    uint32_t location = 0;
    if ((absl::ConsumePrefix(&name, "in.var.TEXCOORD") ||
         absl::ConsumePrefix(&name, "out.var.TEXCOORD")) &&
        absl::SimpleAtoi(name, &location)) {
      module[named.operand] = location;
    } else if (dual_source && name == "out.var.SV_Target1") {
      second_source = named.operand;
    }
  }
  if (second_source != 0) {
    module[second_source] = 0;
    module.insert(module.begin() + static_cast<ptrdiff_t>(second_source) + 1,
                  {module[second_source - 3], module[second_source - 2], spv::DecorationIndex, 1});
  }
  return module;
}

Verdict SpirvFromDxbc(const std::string& dxbc, Output& output) {
  Command command;
  command.arguments = {"vkd3d-compiler", "--buffer-uav=storage-buffer"};
  command.input = dxbc;
  const Exit exit = RunCommand(command);
  if (!exit.ok()) return Verdict::Failed("vkd3d-compiler: " + exit.err);

  output.entry_point = "main";
  for (Slot& slot : output.slots) {
    slot.target.binding = BindingOfRegister(RegisterClassOf(slot.kind), slot.target.binding);
  }
  std::vector<uint32_t>& spirv = output.spirv = WordsOf(exit.out);
  MendBufferSizes(spirv);
  MendTextureSizes(spirv);
  MendLoopEnds(spirv);
  MendBarriers(spirv, SyncsThatWait(dxbc));
  if (HasPreciseProduct(dxbc)) MakeProductsPrecise(spirv);
  const std::map<std::string, BindingPoint> registers = RegistersOf(dxbc);
  for (const NamedDecoration& named : NamedDecorations(spirv)) {
    const auto found = registers.find(named.name.substr(0, named.name.find('_')));
    if (found == registers.end()) continue;
    const BindingPoint point = found->second;
    if (named.decoration == spv::DecorationDescriptorSet) spirv[named.operand] = point.group;
    if (named.decoration == spv::DecorationBinding) {
      spirv[named.operand] = BindingOfRegister(named.name[0], point.binding);
    }
  }
  return Verdict::Passed();
}

}  // namespace umber::test
