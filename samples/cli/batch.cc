// SPDX-License-Identifier: Apache-2.0

#include "samples/cli/batch.h"

#include <cstdlib>  // Defines __GLIBC__.
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>

#include "samples/cli/compile.h"
#include "samples/cli/files.h"
#include "samples/cli/parallel.h"
#include "samples/cli/project/ledger.h"
#include "samples/cli/project/untested_features.h"
#include "samples/cli/project/variants.h"
#include "samples/cli/report.h"
#include "samples/cli/tables.h"

namespace umber::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1B[K";

std::filesystem::path FolderOf(const std::string& input) {
  std::error_code ignored;
  return std::filesystem::absolute(ToPath(input), ignored).lexically_normal().parent_path();
}

// The deepest folder that holds all the inputs.
std::filesystem::path CommonFolder(const std::vector<std::string>& inputs) {
  std::filesystem::path common = FolderOf(inputs.front());
  for (const std::string& input : inputs) {
    const std::filesystem::path folder = FolderOf(input);
    while (std::mismatch(common.begin(), common.end(), folder.begin(), folder.end()).first !=
           common.end()) {
      if (!common.has_relative_path()) {
        throw CallError("inputs of one name cannot come from two drives, as '" + input + "' does");
      }
      common = common.parent_path();
    }
  }
  return common;
}

// The output name of each input. Inputs that share a stem keep their folders below the common one.
std::vector<std::string> PrepareOutputs(const Request& request) {
  if (request.format->name == "none") return std::vector<std::string>(request.inputs.size());

  std::map<std::string_view, size_t> stem_counts;
  for (const std::string& input : request.inputs) {
    if (input == "-") throw CallError("--output-dir needs files with names, not standard input");
    ++stem_counts[SplitPath(input).stem];
  }
  const bool has_collision = stem_counts.size() < request.inputs.size();
  const std::filesystem::path common = has_collision ? CommonFolder(request.inputs) : "";

  std::vector<std::string> outputs;
  std::vector<std::string> folders = {request.output_dir};
  std::map<std::string, std::string_view> input_of_output;
  for (const std::string& input : request.inputs) {
    const std::string_view stem = SplitPath(input).stem;
    std::string output = request.output_dir;
    if (stem_counts[stem] > 1 && FolderOf(input) != common) {
      folders.push_back(output +=
                        '/' + FolderOf(input).lexically_relative(common).generic_string());
    }
    output.append("/").append(stem).append(request.format->extensions.front());
    if (const auto [other, added] = input_of_output.emplace(output, input); !added) {
      throw CallError("'" + std::string(other->second) + "' and '" + input +
                      "' would both go to '" + output + "'");
    }
    outputs.push_back(std::move(output));
  }

  for (const std::string& folder : folders) {
    std::error_code error;
    std::filesystem::create_directories(ToPath(folder), error);
    if (error) throw CallError("cannot make '" + folder + "': " + error.message());
  }
  return outputs;
}

std::vector<Variant> VariantsOf(const Request& request) {
  if (request.project.variants.empty()) return {};
  if (request.output_dir.empty() && request.format->name != "none") {
    throw CallError("--variants writes many files, and needs --output-dir");
  }
  if (request.format->name == "host") {
    throw CallError("a host class has no variants; compile each with its own -D");
  }
  if (!request.pipeline.reflection_file.empty()) {
    throw CallError("--reflection names one file; for variants, give --format reflection");
  }
  return ReadVariants(request.project.variants);
}

class Batch {
 public:
  explicit Batch(const Request& request)
      : request_(request),
        variants_(VariantsOf(request)),
        outputs_(PrepareOutputs(request)),
        ledger_(request),
        show_progress_(!request.json_diagnostics && ErrorsGoToTerminal()) {}

  ExitCode Run() {
    const ClaimPath claim = [this](const std::string& path) { ledger_.Claim(path); };
    const auto compile = [&](size_t i) {
      return variants_.empty()
                 ? CompileFile(request_.inputs[i], outputs_[i], request_, claim)
                 : CompileVariants(request_.inputs[i], outputs_[i], variants_, request_, claim);
    };
    // The variants of one input keep all cores busy.
    ForEachInOrder<Outcome>(outputs_.size(), variants_.empty() ? request_.jobs : 1, compile,
                            [this](size_t i, Outcome outcome) { Finish(i, std::move(outcome)); });

    Outcome last;
    try {
      if (code_ == ExitCode::kOk) ledger_.WriteDepfile();
    } catch (const CallError& error) {
      last = ReportCallError("umber", error.what());
    }
    untested_.AddTo(last.diagnostics);
    Print(std::move(last.diagnostics));
    if (show_progress_) WriteStandardError(kEraseLine);
    if (request_.json_diagnostics) PrintDiagnostics(held_back_, request_);
    return std::max(code_, last.code);
  }

 private:
  void Finish(size_t index, Outcome outcome) {
    code_ = std::max(code_, outcome.code);
    untested_.TakeFrom(outcome.diagnostics);
    Print(std::move(outcome.diagnostics));
    if (show_progress_) {
      WriteStandardError("\r[" + std::to_string(index + 1) + '/' + std::to_string(outputs_.size()) +
                         ']');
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
  const std::vector<Variant> variants_;
  const std::vector<std::string> outputs_;
  Ledger ledger_;
  const bool show_progress_;
  UntestedFeatures untested_;
  std::vector<Diagnostic> held_back_;  // In JSON, all inputs share one array.
  ExitCode code_ = ExitCode::kOk;
};

}  // namespace

ExitCode CompileBatch(const Request& request) {
#ifdef __GLIBC__
  // Otherwise each file's memory goes back to the kernel and is faulted in again, under one lock.
  constexpr int kKeptBytes = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
  mallopt(M_TRIM_THRESHOLD, kKeptBytes);
#endif
  return Batch(request).Run();
}

}  // namespace umber::cli
