// SPDX-License-Identifier: Apache-2.0
//
// The graph of one function's uniformity, and the values of its variables at a point of the walk.
//
// It is the spec's graph with two savings. What depends only on the control flow at the function's
// start has no node: every requirement depends on that anyway. And both scopes share the graph, as
// they differ only in which sources and requirements count.
#ifndef UMBER_SRC_RESOLVER_UNIFORMITY_GRAPH_H_
#define UMBER_SRC_RESOLVER_UNIFORMITY_GRAPH_H_

#include <cstddef>
#include <cstdint>
#include <utility>

#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/base/arena.h"
#include "src/base/step_limit.h"
#include "src/base/vector.h"

namespace umber::resolver::uniformity {

using NodeId = uint32_t;
inline constexpr NodeId kUniform = 0;

// The workgroup scope is also the draw scope.
enum Scope : uint8_t { kWorkgroup, kSubgroup, kScopeCount };
inline constexpr uint8_t kAllScopes = 1 << kWorkgroup | 1 << kSubgroup;

inline constexpr uint32_t kNotLocal = UINT32_MAX;

// A reference or a pointer. Two whole words are returned in registers, where twelve bytes are not.
struct alignas(8) View {
  uint32_t local = kNotLocal;  // The variable or pointer parameter whose value it shows.
  NodeId address = kUniform;
  bool partial = false;
};

inline bool IsFunctionPointer(const ast::Type* type) {
  return type->Is(ast::TypeKind::kPointer) && type->space == ast::AddressSpace::kFunction;
}

// Why a node exists. The comments say what its `subject` is.
enum class Cause : uint8_t {
  kJoin,
  kParameter,    // Nothing. Also for what a parameter points at.
  kCondition,    // The expression that control flow depends on.
  kAssignment,   // The reference that is assigned to.
  kDeclaration,  // The variable or value.
  kStageInput,   // The entry point's parameter.
  kLoad,         // The reference to memory that others may write.
  kResult,       // The call.
  kPointee,      // The argument that a call writes through.
};

// Uniform if both its inputs are, and it is no source.
struct Node {
  NodeId inputs[2] = {kUniform, kUniform};
  uint32_t visit = 0;
  NodeId reached_from = kUniform;
  Cause cause = Cause::kJoin;
  uint8_t source_in = 0;  // A bit for each scope in which it may be non-uniform by itself.
  const void* subject = nullptr;
};

class Graph {
 public:
  Graph(StepLimit& steps, Arena& arena) : steps_(steps), nodes_(arena, 64), queue_(arena) {}

  void Reset();
  Node& operator[](NodeId id) const { return nodes_[id]; }

  NodeId Add(Node node) {
    nodes_.Push(node);
    return static_cast<NodeId>(nodes_.size() - 1);
  }
  NodeId Source(Cause cause, const void* subject, uint8_t scopes = kAllScopes) {
    return Add({.cause = cause, .source_in = scopes, .subject = subject});
  }
  // The same as `input`, but for the note that it adds to an explanation.
  NodeId Step(Cause cause, const void* subject, NodeId input) {
    if (input == kUniform) return kUniform;
    return Add({.inputs = {input, kUniform}, .cause = cause, .subject = subject});
  }
  NodeId Join(NodeId a, NodeId b) {
    if (a == kUniform || a == b) return b;
    return b == kUniform ? a : JoinDistinct(a, b);
  }
  NodeId SkipSteps(NodeId id) const;

  void ForgetVisits() { ++visit_; }
  // Visits what `root` reaches and is not yet visited, nearest first. The list lasts until the next
  // call.
  List<NodeId> Visit(NodeId root);

 private:
  NodeId JoinDistinct(NodeId a, NodeId b);

  StepLimit& steps_;
  Vector<Node> nodes_;
  Vector<NodeId> queue_;
  NodeId last_join_ = kUniform;
  uint32_t visit_ = 0;
};

// The node of each local, by `Declaration::id`. Changes are logged, so that a branch or a join
// takes time only for the variables that it changed.
class Values {
 public:
  // Merges of one kind nest, so each kind keeps its arrivals on one stack.
  enum MergeKind : uint8_t { kAfterIf, kAfterBreak, kAfterContinue, kMergeKindCount };

  // A point at which paths meet.
  struct Merge {
    MergeKind kind;
    bool reached = false;
    uint32_t log_begin;
    uint32_t log_seen;  // Earlier changes have been passed on to it.
    uint32_t first_arrival;
    uint32_t outer_locals;  // Those from here on are out of scope where the paths meet.
    Merge* outer;
  };

  Values(Graph& graph, StepLimit& steps, Arena& arena);

  void Reset(uint32_t local_count);
  NodeId operator[](uint32_t local) const { return locals_[local].node; }
  // For what never changes, and so needs no log.
  void Define(uint32_t local, NodeId node) { locals_[local].node = node; }
  void Set(uint32_t local, NodeId node) {
    if (locals_[local].node == node) return;
    log_.Push({local, locals_[local].node});
    locals_[local].node = node;
  }

  void Open(Merge& merge, MergeKind kind, uint32_t outer_locals);
  // The current path goes to the innermost merge of this kind.
  void Arrive(MergeKind kind);
  // The values become the join of all that arrived.
  void Close(Merge& merge);

  uint32_t mark() const { return static_cast<uint32_t>(log_.size()); }
  // Goes back to the values at `mark`, for the next branch.
  void Restore(uint32_t mark, uint32_t outer_locals);

 private:
  struct Local {
    NodeId node = kUniform;
    uint32_t pass = 0;
  };
  struct Change {
    uint32_t local;
    NodeId before;
  };
  struct Arrival {
    uint32_t local;
    NodeId node;
    NodeId earlier;  // What the paths before it brought, if this is the local's first arrival.
  };

  bool IsFirstInPass(uint32_t local) { return std::exchange(locals_[local].pass, pass_) != pass_; }

  Graph& graph_;
  StepLimit& steps_;
  Vector<Local> locals_;
  Vector<Change> log_;
  Vector<Arrival> arrivals_[kMergeKindCount];
  Merge* innermost_[kMergeKindCount] = {};
  uint32_t pass_ = 0;
};

}  // namespace umber::resolver::uniformity

#endif  // UMBER_SRC_RESOLVER_UNIFORMITY_GRAPH_H_
