// SPDX-License-Identifier: Apache-2.0
//
// The base of a transform that treats an array or structure according to where its value is used.
// When the value is built, that is not yet known, so this looks at the nodes that can use one.
#ifndef UMBER_SRC_WRITER_TEXT_TRANSFORMS_AGGREGATE_USES_H_
#define UMBER_SRC_WRITER_TEXT_TRANSFORMS_AGGREGATE_USES_H_

#include <cstdint>

#include "src/transform/transform.h"

namespace umber::writer::text {

class AggregateUses : public transform::Transform {
 public:
  using Transform::Transform;

  const ast::Expression* RewriteExpression(const ast::Expression& expression) override;
  bool RewriteStatement(const ast::Statement& statement) override;

 protected:
  enum class Use : uint8_t {
    kInitializer,  // Of a local.
    kObject,       // An element or member is taken from it.
    kOperand,      // It is stored, returned, passed to a function, or part of a larger value.
  };

  ~AggregateUses() = default;

  // Subscribes to all the uses but `Op::kMember`, which is frequent and never meets a constant.
  void WantUses() {
    using enum ast::Op;
    Want({kIndex, kCall, kConstruct, kDeclare, kStore, kReturn});
  }

  // Returns what replaces the array or structure, or null to leave it.
  virtual const ast::Expression* RewriteUse(const ast::Expression& aggregate, Use use) = 0;

 private:
  const ast::Expression* Replacement(const ast::Expression* value, Use use) {
    return value != nullptr && value->type->IsAggregate() ? RewriteUse(*value, use) : nullptr;
  }
  const ast::Expression* RewriteArguments(const ast::Call& call);
};

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_TRANSFORMS_AGGREGATE_USES_H_
