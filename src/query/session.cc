// SPDX-License-Identifier: Apache-2.0
//
// The public calls. Each finds its file, and keeps std::bad_alloc inside the library.
#include <utility>

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/query/queries.h"
#include "umber/query.h"

namespace umber::query {
namespace {

template <typename Item>
Answer<Item> AsAnswer(std::vector<Item> items) {
  return {.ok = true, .items = std::move(items)};
}
template <typename Item>
Answer<Item> AsAnswer(Answer<Item> answer) {
  return answer;
}

template <typename Item>
Answer<Item> Ask(Files* files, std::string_view path, auto work) {
  if (files == nullptr) return OutOfMemoryResult<Answer<Item>>();
  const auto answer = [&]() -> Answer<Item> {
    const Source* source = files->SourceOf(path);
    if (source == nullptr) {
      return {false,
              {{Severity::kError, "unknown-module", "cannot read '" + std::string(path) + "'"}}};
    }
    Question question = {*files, *source};
    return AsAnswer(work(question));
  };
  return GuardMemory(answer, OutOfMemoryResult<Answer<Item>>);
}

}  // namespace

struct Session::Data : Files {
  using Files::Files;
};

Session::Session(ProjectLoader loader, const Settings& settings)
    : data_(GuardMemory([&] { return std::make_shared<Data>(std::move(loader), settings); })) {}

bool Session::SetText(std::string_view path, std::string_view text) {
  return data_ != nullptr && GuardMemory([&] {
           data_->SetText(path, text);
           return true;
         });
}

void Session::Forget(std::string_view path) {
  if (data_ != nullptr) data_->Forget(path);
}

SourceFile Session::File(std::string_view path) {
  return data_ != nullptr ? GuardMemory([&] { return data_->File(path); }) : SourceFile{};
}

Program Session::Check(std::string_view path) {
  if (data_ == nullptr) return ProgramAccess::OutOfMemory();
  return GuardMemory([&] { return data_->Check(path, data_->File(path).text); },
                     ProgramAccess::OutOfMemory);
}

Answer<Place> Session::InactiveCode(std::string_view path) {
  return Ask<Place>(data_.get(), path, [](Question& asked) {
    return FindInactiveCode(asked.source, asked.files.settings);
  });
}

Answer<Description> Session::Hover(std::string_view path, uint32_t offset) {
  return Ask<Description>(data_.get(), path,
                          [&](Question& asked) { return DescribeAt(asked, offset); });
}

Answer<Description> Session::InferredTypes(std::string_view path) {
  return Ask<Description>(data_.get(), path, FindInferredTypes);
}

Answer<Symbol> Session::Complete(std::string_view path, uint32_t offset) {
  return Ask<Symbol>(data_.get(), path,
                     [&](Question& asked) { return FindCompletions(asked, offset); });
}

Answer<Signature> Session::Signatures(std::string_view path, uint32_t offset) {
  return Ask<Signature>(data_.get(), path,
                        [&](Question& asked) { return FindSignatures(asked, offset); });
}

Answer<Symbol> Session::Definitions(std::string_view path, uint32_t offset) {
  return Ask<Symbol>(data_.get(), path, [&](Question& asked) {
    std::vector<Symbol> symbols;
    if (const Occurrence* occurrence = asked.binder.OccurrenceAt(asked.source, offset)) {
      for (const Target& target : PreferActive(occurrence->targets, asked.files.settings))
        symbols.push_back(SymbolOf(target));
    }
    return symbols;
  });
}

Answer<Symbol> Session::References(std::string_view path, uint32_t offset) {
  return Ask<Symbol>(data_.get(), path,
                     [&](Question& asked) { return FindReferences(asked, offset); });
}

Answer<Place> Session::Rename(std::string_view path, uint32_t offset, std::string_view name) {
  return Ask<Place>(data_.get(), path,
                    [&](Question& asked) { return PlanRename(asked, offset, name); });
}

Answer<Symbol> Session::Names(std::string_view path) {
  return Ask<Symbol>(data_.get(), path, FindNames);
}

Answer<Symbol> Session::Outline(std::string_view path) {
  return Ask<Symbol>(data_.get(), path, [](Question& asked) {
    std::vector<Symbol> outline;
    AddOutline(asked.source, outline);
    return outline;
  });
}

Answer<Symbol> Session::ProjectOutline(std::string_view path) {
  return Ask<Symbol>(data_.get(), path, [&](Question& asked) {
    std::vector<Symbol> outline;
    for (const std::string& each : asked.files.AllPaths(path)) {
      if (const Source* source = asked.files.SourceOf(each)) AddOutline(*source, outline);
    }
    return outline;
  });
}

}  // namespace umber::query
