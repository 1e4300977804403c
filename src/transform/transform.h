// SPDX-License-Identifier: Apache-2.0
//
// The base of every transform. A transform is a small class in its own file, which opens with a
// before and after. It names the operations it wants, and rewrites them one node at a time, when
// their operands and nested blocks have been lowered already. See chain.h, and order.h.
//
// Within one function, nodes are offered in the order of the source: operands first, and then their
// statement. Functions come in no set order, but the entry point's wrapper is last.
#ifndef UMBER_SRC_TRANSFORM_TRANSFORM_H_
#define UMBER_SRC_TRANSFORM_TRANSFORM_H_

#include <cstdint>
#include <initializer_list>

#include "src/transform/context.h"
#include "src/transform/op_families.h"

namespace umber::transform {

class Transform {
 public:
  // Joins the end of the chain. Make one with `context.arena.New<T>(context)`.
  explicit Transform(Context& shared)
      : context(shared), b(shared.builder), position_(shared.chain.Append(this)) {}

  // Returns what replaces the expression, of the same type, or null to leave it to the next.
  virtual const Expression* RewriteExpression(const Expression& /*expression*/) { return nullptr; }
  // Returns whether it emitted something in the statement's place, if only nothing.
  virtual bool RewriteStatement(const ast::Statement& /*statement*/) { return false; }
  // Called for each module variable before its first use, if the transform wants
  // `Op::kModuleVariable`. It may drop the variable or change its type. The author's uses of the
  // variable still arrive with the WGSL type, so the transform must then rewrite each of them.
  virtual void RewriteVariable(ast::ModuleVariable& /*variable*/) {}

  // These emit at the start and at the end of the entry point, which is built last.
  virtual void Enter() {}
  virtual void Leave() {}
  // Called when all code is built, before slots are assigned.
  virtual void Finish() {}

 protected:
  ~Transform() = default;

  void Want(std::initializer_list<Op> ops) {
    for (const Op op : ops) context.chain.Subscribe(position_, op);
  }
  // Makes exceptions to what it wants.
  void Skip(std::initializer_list<Common> kinds) {
    for (const Common nodes : kinds) context.chain.Spare(position_, nodes);
  }
  // For `Op::kLoad` and `Op::kStore`, if those of function and private memory do not matter.
  void WantInSharedMemory(std::initializer_list<Op> ops) {
    for (const Op op : ops) Skip({op == Op::kLoad ? Common::kOwnLoad : Common::kOwnStore});
    Want(ops);
  }
  void WantAll(OpFamily family) {
    for (auto op = static_cast<uint32_t>(family.first); op <= static_cast<uint32_t>(family.last);
         ++op) {
      context.chain.Subscribe(position_, static_cast<Op>(op));
    }
  }

  Context& context;
  Builder& b;

 private:
  uint32_t position_;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_TRANSFORM_H_
