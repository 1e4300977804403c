// SPDX-License-Identifier: Apache-2.0
#include "test/harness/msl/oracle.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <barrier>
#include <csignal>
#include <cstring>
#include <deque>
#include <map>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "test/harness/msl/compiler.h"
#include "test/harness/msl/metal/invocation.h"
#include "test/harness/msl/syntax.h"

namespace umber::test {
namespace {

using MetalKernel = void (*)(const MetalInvocation*);

constexpr unsigned kKernelTimeoutSeconds = 60;
constexpr uint8_t kUninitializedByte = 0xa5;

// Bytes that a child process can write, just before a page that nobody can touch.
class GuardedMemory {
 public:
  GuardedMemory(const Bytes& bytes, size_t alignment) : size_(bytes.size()) {
    const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    const size_t aligned = (size_ + alignment - 1) / alignment * alignment;
    const size_t usable = (aligned + page - 1) / page * page;
    mapped_ = usable + page;
    mapping_ = static_cast<uint8_t*>(
        mmap(nullptr, mapped_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    mprotect(mapping_ + usable, page, PROT_NONE);
    data_ = mapping_ + usable - aligned;
    std::ranges::copy(bytes, data_);
  }
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;
  ~GuardedMemory() { munmap(mapping_, mapped_); }

  MetalInvocation::Memory From(size_t offset) const { return {data_ + offset, size_ - offset}; }
  Bytes Read() const { return {data_, data_ + size_}; }

 private:
  size_t size_;
  size_t mapped_;
  uint8_t* mapping_;
  uint8_t* data_;
};

// One job's memory, and the threads that run over it.
class CpuDispatch {
 public:
  explicit CpuDispatch(const Job& job)
      : scene_(job.scene), options_(job.shaders[0].options), output_(job.shaders[0].output) {
    for (const Buffer& buffer : scene_.buffers) Allocate(buffer.data);
    common_.threadgroup_memory = Allocate(Bytes(output_.workgroup_memory_size));
    std::ranges::copy(scene_.workgroups, common_.threadgroups_per_grid);
    common_.wait = [](void* barrier) { static_cast<std::barrier<>*>(barrier)->arrive_and_wait(); };
  }

  // Runs in a child process, so that a trap or a stray access fails only this job.
  Readback Run(MetalKernel kernel) {
    if (const Verdict verdict = Bind(); !verdict.passed()) return {verdict};
    const pid_t child = fork();
    if (child == 0) {
      alarm(kKernelTimeoutSeconds);
      RunGrid(kernel);
      _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (status != 0) {
      const int signal = WTERMSIG(status);
      return {Verdict::Failed(signal == SIGILL
                                  ? "the kernel did what Metal leaves undefined"
                                  : absl::StrCat("the kernel was stopped by signal ", signal))};
    }
    Readback readback;
    for (size_t i = 0; i < scene_.buffers.size(); ++i) {
      readback.buffers.push_back(memory_[i].Read());
    }
    return readback;
  }

 private:
  MetalInvocation::Memory Allocate(const Bytes& bytes) {
    const bool has_long_vectors =
        absl::StrContains(output_.text, "long3") || absl::StrContains(output_.text, "long4");
    return memory_.emplace_back(bytes, has_long_vectors ? 32 : 16).From(0);
  }

  Verdict Bind() {
    std::map<uint32_t, std::map<uint32_t, void*>> argument_buffers;  // By index, then by id.
    for (const Slot& slot : output_.slots) {
      if (slot.kind == SlotKind::kArgumentBuffer) continue;
      if (slot.kind == SlotKind::kImmediates) {
        common_.buffer[slot.target.binding] = Allocate(ImmediateBlock(scene_, options_, output_));
        continue;
      }
      const Buffer* buffer = scene_.FindBuffer(slot.source);
      if (buffer == nullptr) return Verdict::Failed("the scene has no buffer for " + slot.name);
      const auto index = static_cast<size_t>(buffer - scene_.buffers.data());
      const MetalInvocation::Memory memory = memory_[index].From(buffer->offset);
      const auto group =
          std::ranges::find(options_.argument_buffers, slot.source.group, &ArgumentBuffer::group);
      if (group == options_.argument_buffers.end()) {
        common_.buffer[slot.target.binding] = memory;
      } else {
        argument_buffers[group->index][slot.target.binding] = memory.data;
      }
    }
    for (const auto& [index, members] : argument_buffers) {
      common_.buffer[index] = Allocate(Bytes(members.size() * sizeof(void*)));
      auto* next = static_cast<void**>(common_.buffer[index].data);
      for (const auto& member : members) *next++ = member.second;
    }
    return Verdict::Passed();
  }

  static void Unflatten(uint32_t index, const std::array<uint32_t, 3>& size, unsigned (&id)[3]) {
    id[0] = index % size[0];
    id[1] = index / size[0] % size[1];
    id[2] = index / size[0] / size[1];
  }

  void RunGrid(MetalKernel kernel) {
    const std::array<uint32_t, 3>& grid = scene_.workgroups;
    for (uint32_t group = 0; group < grid[0] * grid[1] * grid[2]; ++group) {
      Unflatten(group, grid, common_.threadgroup_position_in_grid);
      std::memset(common_.threadgroup_memory.data, kUninitializedByte,
                  common_.threadgroup_memory.size);
      RunThreadgroup(kernel);
    }
  }

  // Invocations that never wait for each other run one after another, which is far cheaper.
  void RunThreadgroup(MetalKernel kernel) const {
    const std::array<uint32_t, 3>& size = output_.workgroup_size;
    const uint32_t count = size[0] * size[1] * size[2];
    const bool waits = output_.text.find("threadgroup_barrier") != std::string::npos;
    std::barrier<> barrier(count);
    std::vector<std::jthread> threads;
    for (uint32_t index = 0; index < count; ++index) {
      MetalInvocation invocation = common_;
      invocation.barrier = &barrier;
      invocation.thread_index_in_threadgroup = index;
      Unflatten(index, size, invocation.thread_position_in_threadgroup);
      for (size_t axis = 0; axis < 3; ++axis) {
        invocation.thread_position_in_grid[axis] =
            invocation.threadgroup_position_in_grid[axis] * size[axis] +
            invocation.thread_position_in_threadgroup[axis];
      }
      if (waits) {
        threads.emplace_back([=, &barrier] {
          kernel(&invocation);
          barrier.arrive_and_drop();
        });
      } else {
        kernel(&invocation);
      }
    }
  }

  const Scene& scene_;
  const Options& options_;
  const Output& output_;
  std::deque<GuardedMemory> memory_;  // Starts with the scene's buffers.
  MetalInvocation common_ = {};
};

Verdict CanRunOnCpu(const Job& job) {
  if (job.scene.draw || !job.scene.textures.empty()) {
    return Verdict::Skipped("the stand-in for Metal neither draws nor has textures");
  }
  if (!job.scene.ray_targets.empty()) return Verdict::Skipped("the stand-in for Metal has no rays");
  const msl::Module module(job.shaders[0].output.text);
  const bool uses_simd_groups = std::ranges::any_of(module.tokens, [](std::string_view token) {
    return token.starts_with("simd") || token.starts_with("quad_") || token.ends_with("simdgroup");
  });
  return uses_simd_groups ? Verdict::Skipped("the stand-in for Metal has no SIMD-groups")
                          : Verdict::Passed();
}

msl::Source SourceOf(const Shader& shader) {
  return {shader.output.text, shader.output.compiler_flags};
}

class MslOracle : public Oracle {
 public:
  void Configure(Options& options) const override { options.target = Target::kMsl; }

  size_t batch_size() const override { return 200; }

  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    std::vector<msl::Source> texts;
    for (const Shader& shader : shaders) texts.push_back(SourceOf(shader));
    return compiler_.Check(texts);
  }

  std::vector<Readback> Run(std::span<const Job> jobs) override {
    std::vector<Readback> results(jobs.size());
    std::vector<size_t> runnable;
    std::vector<msl::Source> texts;
    for (size_t i = 0; i < jobs.size(); ++i) {
      results[i].verdict = CanRunOnCpu(jobs[i]);
      if (!results[i].verdict.passed()) continue;
      runnable.push_back(i);
      texts.push_back(SourceOf(jobs[i].shaders[0]));
    }

    const TempDir folder;
    const std::string path = folder.File("kernels.so");
    const std::vector<Verdict> verdicts = compiler_.Link(texts, path);
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    const std::string load_error = library == nullptr ? dlerror() : "";
    for (size_t i = 0; i < runnable.size(); ++i) {
      Readback& result = results[runnable[i]];
      if (!verdicts[i].passed()) {
        result.verdict = verdicts[i];
      } else if (library == nullptr) {
        result.verdict = Verdict::Failed(load_error);
      } else {
        void* kernel = dlsym(library, msl::Compiler::KernelSymbol(i).c_str());
        result = CpuDispatch(jobs[runnable[i]]).Run(reinterpret_cast<MetalKernel>(kernel));
      }
    }
    if (library != nullptr) dlclose(library);
    ValidateSkipped(jobs, results);
    return results;
  }

 private:
  // A job that cannot run here still fails if its code does not compile.
  void ValidateSkipped(std::span<const Job> jobs, std::vector<Readback>& results) {
    std::vector<Shader> shaders;
    std::vector<Verdict*> owners;
    for (size_t i = 0; i < jobs.size(); ++i) {
      if (!results[i].verdict.skipped()) continue;
      shaders.insert(shaders.end(), jobs[i].shaders.begin(), jobs[i].shaders.end());
      owners.resize(shaders.size(), &results[i].verdict);
    }
    const std::vector<Verdict> verdicts = Validate(shaders);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i].failed()) *owners[i] = verdicts[i];
    }
  }

  msl::Compiler compiler_;
};

}  // namespace

std::unique_ptr<Oracle> MakeMslOracle() { return std::make_unique<MslOracle>(); }

}  // namespace umber::test
