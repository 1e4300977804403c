// SPDX-License-Identifier: Apache-2.0
//
// Facts, and rules of the form "if these two hold, so does that". `Solve` finds the fewest facts
// that must hold, in linear time.
#ifndef UMBER_SRC_PIPELINE_IMPLICATIONS_H_
#define UMBER_SRC_PIPELINE_IMPLICATIONS_H_

#include <cstdint>

#include "src/base/arena.h"
#include "src/base/vector.h"

namespace umber::pipeline {

using Fact = uint32_t;

class Implications {
 public:
  static constexpr Fact kTrue = 0;

  explicit Implications(Arena& arena) : arena_(arena), facts_(arena), rules_(arena) { New(); }

  // `count` facts in a row, of which it returns the first.
  Fact New(uint32_t count = 1) {
    const auto first = static_cast<Fact>(facts_.size());
    for (uint32_t i = 0; i < count; ++i) facts_.Push({});
    return first;
  }

  void Imply(Fact premise, Fact conclusion) { Watch(premise, {kTrue, conclusion}); }

  // A new fact that holds if both of these do.
  Fact Both(Fact a, Fact b) {
    const Fact both = New();
    Watch(a, {b, both});
    Watch(b, {a, both});
    return both;
  }

  void Solve() {
    Vector<Fact> pending(arena_);
    facts_[kTrue].holds = true;
    pending.Push(kTrue);
    for (size_t i = 0; i < pending.size(); ++i) {
      for (uint32_t at = facts_[pending[i]].first_rule; at != kNoRule; at = rules_[at].next) {
        const Rule& rule = rules_[at];
        if (!Holds(rule.other_premise) || Holds(rule.conclusion)) continue;
        facts_[rule.conclusion].holds = true;
        pending.Push(rule.conclusion);
      }
    }
  }

  bool Holds(Fact fact) const { return facts_[fact].holds; }

 private:
  static constexpr uint32_t kNoRule = UINT32_MAX;

  struct State {
    uint32_t first_rule = kNoRule;  // Of those that have it as a premise.
    bool holds = false;
  };
  struct Rule {
    Fact other_premise = kTrue;
    Fact conclusion = kTrue;
    uint32_t next = kNoRule;
  };

  void Watch(Fact premise, Rule rule) {
    rule.next = facts_[premise].first_rule;
    facts_[premise].first_rule = static_cast<uint32_t>(rules_.size());
    rules_.Push(rule);
  }

  Arena& arena_;
  Vector<State> facts_;
  Vector<Rule> rules_;
};

}  // namespace umber::pipeline

#endif  // UMBER_SRC_PIPELINE_IMPLICATIONS_H_
