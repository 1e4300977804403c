// SPDX-License-Identifier: Apache-2.0
//
// Makes each allocation of a call fail in turn. This replaces `operator new` for the whole test
// program, but it refuses nothing outside a `Shortage`.
#ifndef UMBER_TEST_UNIT_OUT_OF_MEMORY_SHORTAGE_H_
#define UMBER_TEST_UNIT_OUT_OF_MEMORY_SHORTAGE_H_

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

namespace umber::starved {

// Refuses one allocation of this thread or, if it is `lasting`, all from that one on.
struct Shortage {
  size_t first_refused = 0;
  bool lasting = false;
  size_t requests = 0;

  bool Refuses() {
    const size_t index = requests++;
    return index == first_refused || (lasting && index > first_refused);
  }
};

inline thread_local Shortage* current_shortage = nullptr;
inline thread_local ptrdiff_t live_blocks = 0;

// A summary of a result is its whole content or, for the documented kind of failure, one of these.
inline constexpr const char* kNoMemory = "no memory";
inline constexpr const char* kNoMemoryToSaySo = "no memory, and no diagnostic";

template <typename Call>
auto CallDuring(Shortage& shortage, Call call) {
  current_shortage = &shortage;
  const auto end = [](Shortage*) { current_shortage = nullptr; };
  const std::unique_ptr<Shortage, decltype(end)> scope(&shortage, end);
  return call();
}

// Whichever allocations fail, `call` must give its usual result or own up, and leak nothing.
// `summarize` takes the result, and has all the memory that it wants.
template <typename Call, typename Summarize>
void Starve(const char* name, Call call, Summarize summarize) {
  SCOPED_TRACE(name);
  Shortage none = {.first_refused = SIZE_MAX};
  const std::string usual = summarize(CallDuring(none, call));
  ASSERT_FALSE(usual.starts_with(kNoMemory));
  ASSERT_GT(none.requests, 0U);

  for (const bool lasting : {false, true}) {
    for (size_t index = 0; index < none.requests; ++index) {
      Shortage shortage = {index, lasting};
      const ptrdiff_t blocks_before = live_blocks;
      {
        const std::string summary = summarize(CallDuring(shortage, call));
        ASSERT_TRUE(summary == kNoMemory || (lasting && summary == kNoMemoryToSaySo) ||
                    summary == usual)
            << "allocation " << index << (lasting ? " and on" : "") << " gave:\n"
            << summary;
      }
      ASSERT_EQ(live_blocks, blocks_before) << "allocation " << index << (lasting ? " and on" : "");
    }
  }
}

}  // namespace umber::starved

#endif  // UMBER_TEST_UNIT_OUT_OF_MEMORY_SHORTAGE_H_
