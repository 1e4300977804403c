// SPDX-License-Identifier: Apache-2.0

#include "samples/cli/project/ledger.h"

#include <optional>

#include "samples/cli/project/workspace.h"

namespace umber::cli {
namespace {

// As both Make and Ninja read it.
std::string EscapeForMake(const std::string& path) {
  std::string escaped;
  for (const char c : path) {
    if (c == '\n' || c == '\r' || c == '\t') {
      throw CallError("a depfile cannot hold the name '" + path + "'");
    }
    // Backslashes are plain text, except before these.
    if (c == ' ' || c == '#' || c == ':') {
      escaped.append(escaped.size() - (escaped.find_last_not_of('\\') + 1) + 1, '\\');
    }
    escaped.append(c == '$' ? 2 : 1, c);
  }
  return escaped;
}

}  // namespace

Ledger::Ledger(const Request& request) : request_(request), named_inputs_(request.inputs) {
  const PipelineRequest& pipeline = request.pipeline;
  named_inputs_.insert(named_inputs_.end(), {request.options_path, request.project.variants,
                                             pipeline.fragment_input, pipeline.layout_file});
  if (!pipeline.limits_are_named()) named_inputs_.push_back(pipeline.limits);
  std::erase_if(named_inputs_, [](const std::string& path) { return path.empty() || path == "-"; });
  LearnInputs(named_inputs_, 0);
}

void Ledger::LearnInputs(const std::vector<std::string>& paths, size_t first) {
  for (size_t i = first; i < paths.size(); ++i) {
    if (const std::optional<FileIdentity> identity = IdentityOf(paths[i]))
      inputs_.insert(*identity);
  }
}

void Ledger::Claim(const std::string& path) {
  const std::optional<FileIdentity> identity = IdentityOf(path);
  const std::lock_guard lock(mutex_);
  if (identity && request_.project.workspace != nullptr) {
    const std::vector<std::string> imports = request_.project.workspace->FilesRead();
    LearnInputs(imports, std::exchange(imports_learnt_, imports.size()));
  }
  // The entry point b of a.wgsl and the whole of a.b.wgsl want one name.
  if (outputs_.contains(path))
    throw CallError("'" + path + "' is also the output of another input");
  if (identity && inputs_.contains(*identity)) {
    throw CallError("the output '" + path + "' would replace an input");
  }
  outputs_.insert(path);
}

void Ledger::WriteDepfile() {
  const std::string& depfile = request_.project.depfile;
  if (depfile.empty()) return;
  std::set<std::string> inputs(named_inputs_.begin(), named_inputs_.end());
  if (request_.project.workspace != nullptr) {
    for (const std::string& path : request_.project.workspace->FilesRead()) inputs.insert(path);
  }
  // A run that writes no file, such as a check, has the depfile itself to show for it.
  std::string rule = outputs_.empty() ? EscapeForMake(depfile) : "";
  for (const std::string& output : outputs_)
    rule.append(rule.empty() ? "" : " ").append(EscapeForMake(output));
  rule += ':';
  for (const std::string& input : inputs) rule.append(" \\\n  ").append(EscapeForMake(input));
  rule += '\n';

  Destination destination = Destination::Find(depfile);
  if (outputs_.contains(destination.path))
    throw CallError("the depfile '" + depfile + "' is also an output");
  Claim(destination.path);
  WriteOneFile(std::move(destination), rule);
}

}  // namespace umber::cli
