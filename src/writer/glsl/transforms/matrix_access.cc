// SPDX-License-Identifier: Apache-2.0
//
// NVIDIA's compiler loses stores to the parts of a local matrix, and can fault on a matrix that is
// loaded from a storage buffer whole. So the former is stored whole, and the latter read in parts.
//
//   m[i].x = a;       =>   var column = m[i];  column.x = a;
//                          m = mat2x2(select(m[0], column, i == 0), select(m[1], column, i == 1));
//   n = buffer.m;     =>   let first = buffer.m[0];  let second = buffer.m[1];
//                          n = mat2x2(first, second);

#include "src/transform/traits.h"
#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

using transform::ParentOf;
using transform::Workaround;

bool IsColumn(const Expression* place) {
  const Expression* parent = place != nullptr ? ParentOf(place) : nullptr;
  return parent != nullptr && parent->type->Is(TypeKind::kMatrix);
}

class MatrixAccess final : public Transform {
 public:
  explicit MatrixAccess(Context& shared) : Transform(shared) {
    if (shared.Needs(Workaround::kWholeMatrixStores)) Want({Op::kStore});
    if (shared.Needs(Workaround::kMatrixLoadsByColumn)) WantInSharedMemory({Op::kLoad});
  }

  const Expression* RewriteExpression(const Expression& load) override {
    const Expression* place = load.As<ast::Unary>().operand;
    if (!load.type->Is(TypeKind::kMatrix) || place->space != ast::AddressSpace::kStorage) {
      return nullptr;
    }
    place = b.Once(place);
    return Matrix(load.type,
                  [&](uint32_t i) { return b.Let("column", LoadColumn(b.Part(place, i))); });
  }

  // In workgroup memory, another invocation may be writing the other columns.
  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    if (!transform::IsInvocationSpace(store.target->space)) return false;
    if (IsColumn(store.target)) {
      StoreColumn(b.Once(store.target), store.value);
    } else if (IsColumn(ParentOf(store.target))) {
      StoreComponent(b.Once(store.target), store.value);
    } else {
      return false;
    }
    return true;
  }

 private:
  const Expression* Matrix(const Type* type,
                           absl::FunctionRef<const Expression*(uint32_t)> column) {
    const Expression* columns[4];
    for (uint32_t i = 0; i < type->columns; ++i) columns[i] = column(i);
    return b.Construct(type, ast::Expressions(columns, type->columns));
  }

  // NVIDIA moves the load of a whole column past a store to it, even in a volatile buffer.
  const Expression* LoadColumn(const Expression* place) {
    if (!CanWrite(place->access)) return b.Load(place);
    const Expression* components[4];
    for (uint32_t i = 0; i < place->type->rows; ++i) components[i] = b.Load(b.Part(place, i));
    return b.Construct(place->type, ast::Expressions(components, place->type->rows));
  }

  void StoreComponent(const Expression* place, const Expression* value) {
    const Expression* column = ParentOf(place);
    const Expression* copy = b.Var("column", column->type, b.Load(column));
    const auto* index = place->If<ast::Index>();
    b.Store({index != nullptr ? b.Index({copy, index->index}, transform::kProvenSafe)
                              : b.Swizzle(copy, place->As<ast::Member>().swizzle),
             value});
    StoreColumn(column, b.Load(copy));
  }

  void StoreColumn(const Expression* place, const Expression* value) {
    const Expression* matrix = ParentOf(place);
    const Expression* index = place->As<ast::Index>().index;
    const ast::Value* known = ValueOf(index);
    if (known == nullptr) value = b.Once(value);
    b.Store({matrix, Matrix(matrix->type, [&](uint32_t i) {
               if (known != nullptr && known->lanes[0].bits == i) return value;
               const Expression* old = b.Load(b.Part(matrix, i));
               if (known != nullptr) return old;
               const Expression* picked = b.Binary(Op::kEqual, {index, b.Number(index->type, i)});
               return b.Builtin(Op::kSelect, {old, value, picked});
             })});
  }
};

}  // namespace

void AddMatrixAccess(Context& context) {
  if (context.Needs(Workaround::kWholeMatrixStores) ||
      context.Needs(Workaround::kMatrixLoadsByColumn)) {
    context.arena.New<MatrixAccess>(context);
  }
}

}  // namespace umber::writer::glsl
