// SPDX-License-Identifier: Apache-2.0

#include "src/base/diagnostics.h"

#include <algorithm>
#include <utility>

#include "src/base/limits.h"
#include "src/base/locate.h"
#include "src/base/out_of_memory.h"

namespace umber {
namespace {

// A chain of notes may be as long as the call graph.
constexpr size_t kMostNotes = 64;
// A name may be as long as the source.
constexpr size_t kLongestPiece = 2048;

Range RangeOf(Span span) { return {{.offset = span.begin}, {.offset = span.end}}; }

Diagnostic DescribeFailure(Failure failure, const char* detail) {
  switch (failure) {
    case Failure::kMemoryBudget:
      return {Severity::kError, "memory-budget",
              "the shader needs more memory than the memory budget"};
    case Failure::kOutOfMemory: return OutOfMemoryDiagnostic();
    case Failure::kOutputSize:
      return {Severity::kError, "output-size",
              FormatString("the generated code passes the output size limit of {} MiB",
                           limits::kOutputBytes >> 20)};
    default:
      return {Severity::kError, "internal-error",
              FormatString("internal compiler error: {}", detail)};
  }
}

}  // namespace

Report Report::AddNote(Span span, std::string_view format, std::initializer_list<Piece> pieces) {
  if (diagnostics_ == nullptr) return *this;
  // The last note is kept: it is where a chain ends.
  if (++diagnostics_->note_count_ > kMostNotes) diagnostics_->Pop();
  diagnostics_->Push({Diagnostics::Record::kNote, span}, format, pieces);
  return *this;
}

Report Report::AddFix(Span span, std::string_view format, std::initializer_list<Piece> pieces) {
  if (diagnostics_ == nullptr || diagnostics_->forced_code_ != nullptr) return *this;
  if (span.begin == kNowhere.begin) return *this;
  if (!diagnostics_->Push({Diagnostics::Record::kFix, span}, format, pieces)) diagnostics_->Pop();
  return *this;
}

Report Diagnostics::Start(Severity severity, Span span, const char* code, std::string_view format,
                          std::initializer_list<Piece> pieces) {
  const bool is_error = severity == Severity::kError;
  if (muted_ && is_error) ++muted_errors_;
  if (muted_ || (!is_error && drops_warnings_)) return Report(nullptr);
  if (++(is_error ? error_count_ : other_count_) > limits::kDiagnostics) return Report(nullptr);
  if (is_error && forced_code_ != nullptr) {
    code = forced_code_;
    text_.Append(std::string_view(prefix_));
  }
  note_count_ = 0;
  Push({Record::kDiagnostic, span, severity, code}, format, pieces);
  return Report(this);
}

bool Diagnostics::Push(Record record, std::string_view format,
                       std::initializer_list<Piece> pieces) {
  Formatter out(text_, kLongestPiece);
  out.Fill(format, pieces);
  record.text_end = text_.size();
  records_.Push(record);
  return !out.has_cut_a_piece();
}

void Diagnostics::Pop() {
  records_.Pop();
  text_.Truncate(records_.back().text_end);
}

bool Diagnostics::full() const { return muted_ || error_count_ >= limits::kDiagnostics; }

std::vector<Diagnostic> Diagnostics::Finish(const SourceMap& sources) const {
  if (records_.empty() && failure_ == Failure::kNone) return {};
  std::vector<Diagnostic> list;
  size_t text_begin = 0;
  for (const Record& record : records_) {
    std::string text(text_.data() + std::exchange(text_begin, record.text_end),
                     text_.data() + record.text_end);
    const Range range = RangeOf(record.span);
    if (record.kind == Record::kDiagnostic) {
      list.push_back({record.severity, record.code, std::move(text), range});
    } else if (record.kind == Record::kNote) {
      list.back().notes.push_back({std::move(text), range});
    } else {
      list.back().fix = {range, std::move(text)};
    }
  }
  for (Diagnostic& diagnostic : list) {
    const SourceMap::File* file = sources.Find(diagnostic.range.start.offset);
    if (file == nullptr || file->origin == kNowhere) continue;
    diagnostic.notes.push_back({"in the code that a rewrite put here", RangeOf(file->origin)});
  }

  const size_t hidden = error_count_ + other_count_ - list.size();
  if (failure_ != Failure::kNone) {
    list.emplace_back(DescribeFailure(failure_, failure_detail_)).range = RangeOf(kNowhere);
  }
  if (std::max(error_count_, other_count_) > limits::kDiagnostics) {
    list.push_back({Severity::kInfo, "diagnostic-limit",
                    FormatString("{} more not shown: the limit is {} errors and as many warnings",
                                 hidden, limits::kDiagnostics),
                    RangeOf(kNowhere)});
  }
  // A stable insertion sort: the list is short, and nearly in order.
  const auto is_before = [](const Diagnostic& a, const Diagnostic& b) {
    return a.range.start.offset < b.range.start.offset;
  };
  for (auto next = list.begin(); next != list.end(); ++next) {
    std::rotate(std::upper_bound(list.begin(), next, *next, is_before), next, next + 1);
  }
  Locate(list, sources);
  return list;
}

}  // namespace umber
