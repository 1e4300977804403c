// SPDX-License-Identifier: Apache-2.0
//
// Splits loads and stores of composites in buffers. Stores then leave padding untouched, and no
// value has to have a buffer's layout.
//
//   let s = buffer.s;   =>   let s = S(buffer.s.a, buffer.s.b);
//   buffer.list = v;    =>   var list = v;
//                            for (var i = 0u; i < 8; i++) { buffer.list[i] = list[i]; }

#include "src/transform/order.h"
#include "src/transform/representation.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class AggregateAccess final : public Transform {
 public:
  explicit AggregateAccess(Context& shared) : Transform(shared) {
    Want({Op::kModuleVariable});
    Skip({Common::kSimpleAccess});
  }

  // Most loads and stores are of other memory: it pays to stay out until there is a buffer.
  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (IsBufferSpace(variable.space) || variable.type->Is(TypeKind::kBuffer))
      WantInSharedMemory({Op::kLoad, Op::kStore});
  }

  const Expression* RewriteExpression(const Expression& load) override {
    const Expression* place = load.As<ast::Unary>().operand;
    return StartsSplit(place, false) ? Load(b.Once(place)) : nullptr;
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    if (!StartsSplit(store.target, true)) return false;
    const Expression* place = b.Once(store.target);
    const Expression* value = store.value;
    // A variable can be indexed at run time, and holds the value while its source is overwritten.
    const ast::Value* known = ValueOf(value);
    const bool indexed = value->type->Has(ast::kHasArray) && !(known != nullptr && IsZero(*known));
    Store({place, indexed ? b.Var("copy", value->type, value) : b.Once(value)});
    return true;
  }

 private:
  // Finding the place's variable takes a walk, which is made once for all of its parts.
  bool StartsSplit(const Expression* place, bool storing) {
    if (IsScalarOrVector(*place->type)) return false;
    needs_words_ = NeedsWords(place, context.steps);
    return Splits(place, storing);
  }

  bool Splits(const Expression* place, bool storing) const {
    const Type* type = place->type;
    if (IsScalarOrVector(*type)) return false;
    if (needs_words_) return true;
    if (!IsBufferSpace(place->space)) return false;
    return (storing && type->Has(ast::kHasPadding)) ||
           (type->IsAggregate() && !context.capabilities.whole_buffer_values);
  }

  const Expression* Load(const Expression* place) {
    const Type* type = place->type;
    if (!Splits(place, false)) return b.Load(place);
    if (type->Is(TypeKind::kArray)) {
      const Expression* copy = b.Var("copy", type);
      b.For(b.U32(0), b.U32(type->count), b.U32(1), [&](const Expression* i) {
        b.Store({b.Index({copy, i}, kProvenSafe), Load(b.Index({place, i}, kProvenSafe))});
      });
      return b.Load(copy);
    }
    const std::span<const Expression*> parts =
        context.arena.NewArray<const Expression*>(CountParts(*type));
    for (uint32_t i = 0; i < parts.size(); ++i) parts[i] = Load(b.Part(place, i));
    return b.Construct(type, ast::Expressions(parts));
  }

  // The source is a value, or a place in a copy of it.
  void Store(Pair place_and_source) {
    const Expression* place = place_and_source.first;
    const Expression* source = place_and_source.second;
    const Type* type = place->type;
    if (!Splits(place, true)) return b.Store({place, source->IsPlace() ? b.Load(source) : source});
    if (type->Is(TypeKind::kArray)) {
      return b.For(b.U32(0), b.U32(type->count), b.U32(1), [&](const Expression* i) {
        Store({b.Index({place, i}, kProvenSafe),
               source->IsPlace() ? b.Index({source, i}, kProvenSafe) : b.Zero(type->element)});
      });
    }
    for (uint32_t i = 0; i < CountParts(*type); ++i) Store({b.Part(place, i), b.Part(source, i)});
  }

  bool needs_words_ = false;  // Of the place being split.
};

}  // namespace

void AddAggregateAccess(Context& context) { context.arena.New<AggregateAccess>(context); }

}  // namespace umber::transform
