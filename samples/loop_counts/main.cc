// SPDX-License-Identifier: Apache-2.0
//
// A profiler in a page: adds a counter to every loop of a compute shader, runs one workgroup, and
// prints how often the body of each loop began.
//
//   umber-loop-counts FILE.wgsl
//
// The shader has one entry point. Its resources are buffers, which start as zeros.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <exception>
#include <fstream>
#include <iterator>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "samples/webgpu_vulkan/webgpu.h"
#include "umber/reflection.h"
#include "umber/rewrite.h"
#include "umber/syntax.h"

namespace {

using umber::syntax::Kind;
using umber::syntax::Node;
using umber::syntax::Role;

constexpr size_t kLeastBufferBytes = 1 << 16;

std::vector<Node> FindLoops(const umber::syntax::Tree& tree) {
  std::vector<Node> loops;
  std::ranges::copy_if(tree.root().descendants(), std::back_inserter(loops), [](Node node) {
    return node.kind() == Kind::kLoop || node.kind() == Kind::kFor || node.kind() == Kind::kWhile;
  });
  return loops;
}

// The first @group after all that the shader uses.
uint32_t FindFreeGroup(const umber::syntax::Tree& tree) {
  int64_t last = -1;
  for (const Node node : tree.root().descendants()) {
    if (node.kind() != Kind::kAttribute || node.name() != "group") continue;
    last = std::max(last, node.child(Role::kArgument).value().AsInteger().value_or(0));
  }
  return static_cast<uint32_t>(last + 1);
}

umber::Program AddCounters(const umber::syntax::Tree& tree, const std::vector<Node>& loops,
                           uint32_t group) {
  umber::Rewrite rewrite(tree);
  const std::string counts = rewrite.FreeName("counts");
  rewrite.Append(tree.root(), "@group(" + std::to_string(group) + ") @binding(0) " +
                                  "var<storage, read_write> " + counts + ": array<atomic<u32>>;");
  for (size_t i = 0; i < loops.size(); ++i) {
    rewrite.Prepend(loops[i].child(Role::kBody),
                    "atomicAdd(&" + counts + "[" + std::to_string(i) + "], 1);");
  }
  return rewrite.Apply();
}

// Returns the first `count` words of the buffer at `result`.
std::vector<uint32_t> Run(const umber::Program& program, umber::BindingPoint result, size_t count) {
  const sample::ShaderModule module(program);
  const std::vector<umber::EntryPoint> entry_points = program.entry_points();
  if (entry_points.size() != 1 || entry_points[0].stage != umber::Stage::kCompute) {
    throw std::runtime_error("the shader must have one entry point, of the compute stage");
  }
  sample::Device device;
  std::map<umber::BindingPoint, sample::Resource> resources;
  for (const umber::VariableInfo& variable : module.reflection.variables) {
    if (!variable.binding) continue;
    if (variable.min_binding_size == 0) throw std::runtime_error("all resources must be buffers");
    const size_t bytes =
        std::max<size_t>({kLeastBufferBytes, variable.min_binding_size, 4 * count});
    resources[*variable.binding].buffer = device.MakeBuffer(std::vector<std::byte>(bytes));
  }
  sample::Pipeline pipeline(device, module, {entry_points[0].name}, {});
  device.Submit([&](VkCommandBuffer commands) {
    pipeline.Bind(commands, resources);
    vkCmdDispatch(commands, 1, 1, 1);
  });
  std::vector<uint32_t> words(count);
  std::memcpy(words.data(), resources[result].buffer.bytes.data(), 4 * count);
  return words;
}

void Profile(const char* path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw std::runtime_error(std::string("cannot read ") + path);
  const std::string source(std::istreambuf_iterator<char>(stream), {});
  const umber::SourceFile file = {path, source};

  const umber::syntax::Tree tree(umber::Program::ParseFiles({&file, 1}));
  const std::vector<Node> loops = FindLoops(tree);
  const uint32_t group = FindFreeGroup(tree);
  const umber::Program counted = AddCounters(tree, loops, group);
  if (!counted.ok()) throw std::runtime_error(umber::FormatDiagnostics(counted.diagnostics()));
  if (loops.empty()) throw std::runtime_error("the shader has no loops");

  const std::vector<uint32_t> counts = Run(counted, {group, 0}, loops.size());
  std::printf("line  iterations  loop\n");
  for (size_t i = 0; i < loops.size(); ++i) {
    const std::string header(loops[i].text().substr(0, loops[i].text().find_first_of("{\r\n")));
    std::printf("%4u  %10u  %s...\n", loops[i].range().start.line, counts[i], header.c_str());
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: umber-loop-counts FILE.wgsl");
  Profile(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
