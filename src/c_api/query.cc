// SPDX-License-Identifier: Apache-2.0
//
// Hover for C. A build without the part `query` leaves this file out.
#include "umber/query.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "src/base/out_of_memory.h"
#include "src/c_api/handles.h"

namespace umber {
namespace {

struct CHover : UmberHover {
  explicit CHover(query::Description description) : original(std::move(description)) {
    static_cast<UmberHover&>(*this) = {original.place.begin, original.place.end,
                                       original.code.c_str(), original.text.c_str()};
  }

  query::Description original;
};

const UmberHover* NewCHover(const std::vector<SourceFile>& files, uint32_t offset) {
  query::Session session({[](std::string_view) { return std::optional<ProjectFile>(); }});
  for (const SourceFile& file : files) {
    if (!session.SetText(file.name, file.text)) return nullptr;
  }
  query::Answer<query::Description> answer = session.Hover(files.front().name, offset);
  return answer.items.empty() ? nullptr : new CHover(std::move(answer.items.front()));
}

}  // namespace
}  // namespace umber

const UmberHover* umber_hover(const UmberSourceFile* files, size_t count, uint32_t offset) {
  if (count == 0 || offset > files[0].size) return nullptr;
  return umber::GuardMemory(
      [&] { return umber::NewCHover(umber::SourceFilesOf(files, count), offset); });
}

void umber_hover_release(const UmberHover* hover) {
  delete static_cast<const umber::CHover*>(hover);
}
