// SPDX-License-Identifier: Apache-2.0
//
// Searches the uniformity graph, and joins the values of variables.
#include "src/resolver/uniformity/graph.h"

#include <algorithm>

namespace umber::resolver::uniformity {

void Graph::Reset() {
  nodes_.Clear();
  nodes_.Push({});
  last_join_ = kUniform;
}

// Nested branches and runs of like statements ask for the same join over and over.
NodeId Graph::JoinDistinct(NodeId a, NodeId b) {
  const auto joins = [this](NodeId join, NodeId input) {
    return nodes_[join].inputs[0] == input || nodes_[join].inputs[1] == input;
  };
  if (joins(a, b)) return a;
  if (joins(b, a)) return b;
  if (!joins(last_join_, a) || !joins(last_join_, b)) last_join_ = Add({.inputs = {a, b}});
  return last_join_;
}

NodeId Graph::SkipSteps(NodeId id) const {
  while (nodes_[id].inputs[0] != kUniform && nodes_[id].inputs[1] == kUniform &&
         nodes_[id].source_in == 0) {
    steps_.Spend(1);
    id = nodes_[id].inputs[0];
  }
  return id;
}

List<NodeId> Graph::Visit(NodeId root) {
  const auto reach = [this](NodeId id, NodeId from) {
    Node& node = nodes_[id];
    if (id == kUniform || node.visit == visit_) return;
    node.visit = visit_;
    node.reached_from = from;
    queue_.Push(id);
  };
  queue_.Clear();
  reach(root, kUniform);
  for (size_t next = 0; next < queue_.size(); ++next) {
    const NodeId id = queue_[next];
    for (const NodeId input : nodes_[id].inputs) reach(input, id);
  }
  steps_.Spend(queue_.size());
  return queue_.list();
}

Values::Values(Graph& graph, StepLimit& steps, Arena& arena)
    : graph_(graph),
      steps_(steps),
      locals_(arena),
      log_(arena),
      arrivals_{Vector<Arrival>(arena), Vector<Arrival>(arena), Vector<Arrival>(arena)} {}

void Values::Reset(uint32_t local_count) {
  locals_.Clear();
  locals_.GrowTo(local_count);
  log_.Clear();
}

void Values::Open(Merge& merge, MergeKind kind, uint32_t outer_locals) {
  merge = {.kind = kind,
           .log_begin = mark(),
           .log_seen = mark(),
           .first_arrival = static_cast<uint32_t>(arrivals_[kind].size()),
           .outer_locals = outer_locals,
           .outer = innermost_[kind]};
  innermost_[kind] = &merge;
}

void Values::Arrive(MergeKind kind) {
  Merge& merge = *innermost_[kind];
  steps_.Spend(mark() - merge.log_seen);
  ++pass_;
  for (const Change& change : log_.list().subspan(merge.log_seen)) {
    if (change.local >= merge.outer_locals || !IsFirstInPass(change.local)) continue;
    arrivals_[kind].Push(
        {change.local, locals_[change.local].node, merge.reached ? change.before : kUniform});
  }
  merge.log_seen = mark();
  merge.reached = true;
}

// One change of each local stays in the log, as an open merge may have seen its other value.
void Values::Restore(uint32_t mark, uint32_t outer_locals) {
  ++pass_;
  steps_.Spend(log_.size() - mark);
  size_t kept = mark;
  for (const Change change : log_.list().subspan(mark)) {
    if (change.local >= outer_locals || !IsFirstInPass(change.local)) continue;
    locals_[change.local].node = change.before;
    log_[kept++] = change;
  }
  log_.Truncate(kept);
  for (Merge* merge : innermost_) {
    if (merge != nullptr) merge->log_seen = std::min(merge->log_seen, mark);
  }
}

void Values::Close(Merge& merge) {
  innermost_[merge.kind] = merge.outer;
  Restore(merge.log_begin, merge.outer_locals);
  ++pass_;
  Vector<Arrival>& arrivals = arrivals_[merge.kind];
  for (const Arrival& arrival : arrivals.list().subspan(merge.first_arrival)) {
    NodeId& node = locals_[arrival.local].node;
    node = graph_.Join(IsFirstInPass(arrival.local) ? arrival.earlier : node, arrival.node);
  }
  arrivals.Truncate(merge.first_arrival);
}

}  // namespace umber::resolver::uniformity
