// SPDX-License-Identifier: Apache-2.0
//
// A phi is a variable that each edge into its block assigns. Nothing else writes it, and its block
// comes right after, so a use can read the variable itself.
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {

Local* Translator::PhiOf(Instruction phi) {
  Entry& entry = ResultOf(phi);
  if (const Value* value = entry.value; value != nullptr && value->owner == serial_) {
    if (value->node == nullptr || value->node->kind != Node::kLocal ||
        value->node->local->kind != Local::kPhi) {
      module_.Invalid("its result is already defined");
    }
    return value->node->local;
  }
  const Type* type = types_[phi[1]];
  Local* local = NewLocal(Local::kPhi, forms_.OfValue(type), entry.name());
  Bind(phi[2], {.type = type, .node = &local->reference});
  return local;
}

uint32_t Translator::IncomingValue(Instruction phi, uint32_t from) {
  module_.Spend(phi.size());
  for (uint32_t i = 3; i < phi.size(); i += 2) {
    if (phi[i + 1] == from) return phi[i];
  }
  module_.Invalid("a phi has no value for one of its block's predecessors");
}

// The phis of a block change together, so all new values are read before any is assigned.
uint32_t Translator::AssignPhis(uint32_t from, uint32_t to) {
  module_.BlockOf(to);
  struct Move {
    Local* phi;
    Node* value;
  };
  Vector<Move> moves(arena_);
  const Instruction branch = module_.current;
  for (Instruction in = module_.DefinitionOf(to).next();; in = in.next()) {
    module_.Spend(1);
    if (in.op() != spv::OpPhi) {
      if (IsDebugInstruction(in)) continue;
      break;
    }
    module_.current = in;
    Local* phi = PhiOf(in);
    const Value& incoming = Data(IncomingValue(in, from));
    CheckType(incoming.type, types_[in[1]]);
    Node* value = incoming.node;
    if (value == &phi->reference) continue;
    const bool may_change = value->kind == Node::kLocal && value->local->kind == Local::kPhi;
    moves.Push({phi, may_change ? Let(value, phi->form) : value});
  }
  module_.current = branch;
  for (const Move& move : moves) Assign(&move.phi->reference, move.value);
  return static_cast<uint32_t>(moves.size());
}

}  // namespace umber::reader::spirv
