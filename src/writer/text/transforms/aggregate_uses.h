// SPDX-License-Identifier: Apache-2.0
//
// The base of a transform that treats an array or structure according to where its value is used.
// When the value is built, that is not yet known, so this looks at the nodes that use one.
#ifndef UMBER_SRC_WRITER_TEXT_TRANSFORMS_AGGREGATE_USES_H_
#define UMBER_SRC_WRITER_TEXT_TRANSFORMS_AGGREGATE_USES_H_

#include <cstdint>

#include "src/transform/transform.h"

namespace umber::writer::text {

class AggregateUses : public transform::Transform {
 public:
  explicit AggregateUses(transform::Context& shared) : Transform(shared) {
    Want({ast::Op::kAggregateUse});
  }

  const ast::Expression* RewriteExpression(const ast::Expression& expression) final;
  bool RewriteStatement(const ast::Statement& statement) final;

 protected:
  enum class Use : uint8_t {
    kInitializer,  // Of a local.
    kObject,       // An element or member is taken from it.
    kOperand,      // It is stored, returned, passed to a function, or part of a larger value.
  };

  ~AggregateUses() = default;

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
