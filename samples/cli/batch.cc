// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/batch.h"

#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <iterator>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "samples/cli/compile.h"
#include "samples/cli/files.h"
#include "samples/cli/tables.h"

namespace umber::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1B[K";

// The output name of each input.
std::vector<std::string> PrepareOutputs(const Request& request) {
  if (request.format->name == "none") return std::vector<std::string>(request.inputs.size());

  std::vector<std::string> outputs;
  std::map<std::string_view, std::string_view> input_of_stem;
  for (const std::string& input : request.inputs) {
    if (input == "-") throw CallError("--output-dir needs files with names, not standard input");
    const std::string_view stem = SplitPath(input).stem;
    outputs.push_back(request.output_dir + '/');
    outputs.back().append(stem).append(request.format->extensions.front());
    if (const auto [other, added] = input_of_stem.emplace(stem, input); !added) {
      throw CallError("'" + std::string(other->second) + "' and '" + input +
                      "' would both go to '" + outputs.back() + "'");
    }
  }

  std::error_code error;
  std::filesystem::create_directories(request.output_dir, error);
  if (error) throw CallError("cannot make '" + request.output_dir + "': " + error.message());
  return outputs;
}

class Batch {
 public:
  explicit Batch(const Request& request)
      : request_(request),
        outputs_(PrepareOutputs(request)),
        outcomes_(outputs_.size()),
        show_progress_(!request.json_diagnostics && isatty(STDERR_FILENO) != 0) {}

  ExitCode Run() {
    const size_t jobs = request_.jobs != 0 ? request_.jobs : std::thread::hardware_concurrency();
    std::vector<std::thread> threads;
    try {
      while (threads.size() + 1 < std::min(jobs, outputs_.size())) {
        threads.emplace_back([this] { Work(); });
      }
    } catch (const std::system_error&) {
      // The threads that did start can do it all.
    }
    Work();
    for (std::thread& thread : threads) thread.join();

    if (show_progress_) WriteStandardError(kEraseLine);
    if (request_.json_diagnostics) PrintDiagnostics(held_back_, request_);
    return code_;
  }

 private:
  void Work() {
    const ClaimPath claim = [this](const std::string& path) {
      // The entry point b of a.wgsl and the whole of a.b.wgsl want one name.
      const std::lock_guard lock(mutex_);
      if (!written_.insert(path).second) {
        throw CallError("'" + path + "' is also the output of another input");
      }
    };
    for (size_t i = next_++; i < outputs_.size(); i = next_++) {
      Finish(i, CompileFile(request_.inputs[i], outputs_[i], request_, claim));
    }
  }

  void Finish(size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    code_ = std::max(code_, outcome.code);
    outcomes_[index] = std::move(outcome);
    for (; printed_ < outcomes_.size() && outcomes_[printed_]; ++printed_) {
      Print(std::exchange(outcomes_[printed_]->diagnostics, {}));
    }
    if (show_progress_) {
      WriteStandardError("\r[" + std::to_string(++finished_) + '/' +
                         std::to_string(outcomes_.size()) + ']');
    }
  }

  void Print(std::vector<Diagnostic> diagnostics) {
    if (request_.json_diagnostics) {
      std::ranges::move(diagnostics, std::back_inserter(held_back_));
    } else if (!diagnostics.empty()) {
      if (show_progress_) WriteStandardError(kEraseLine);
      PrintDiagnostics(diagnostics, request_);
    }
  }

  const Request& request_;
  const std::vector<std::string> outputs_;
  std::atomic<size_t> next_ = 0;

  std::mutex mutex_;  // Guards all below, and standard error.
  std::vector<std::optional<Outcome>> outcomes_;
  std::set<std::string> written_;
  const bool show_progress_;
  size_t printed_ = 0;
  size_t finished_ = 0;
  std::vector<Diagnostic> held_back_;  // In JSON, all inputs share one array.
  ExitCode code_ = ExitCode::kOk;
};

}  // namespace

ExitCode CompileBatch(const Request& request) {
#ifdef __GLIBC__
  // Else each file's memory goes back to the kernel and is faulted in again, under one lock.
  constexpr int kKeptBytes = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
  mallopt(M_TRIM_THRESHOLD, kKeptBytes);
#endif
  return Batch(request).Run();
}

}  // namespace umber::cli
