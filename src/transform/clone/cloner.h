// SPDX-License-Identifier: Apache-2.0
//
// Copies what an entry point reaches, through the builder and so through the chain. It does the
// lowering that needs context from above: overrides, evaluation order, pointers and desugaring.
#ifndef UMBER_SRC_TRANSFORM_CLONE_CLONER_H_
#define UMBER_SRC_TRANSFORM_CLONE_CLONER_H_

#include <cstddef>
#include <cstdint>

#include "src/ast/declaration.h"
#include "src/base/map.h"
#include "src/base/vector.h"
#include "src/transform/clone/range_analysis.h"
#include "src/transform/clone/versions/loop_test.h"
#include "src/transform/context.h"
#include "src/transform/pipeline/overrides.h"

namespace umber::transform {

class Specializer;

class Cloner {
 public:
  // With a `specializer`, override-expressions are cloned like any others.
  Cloner(Context& context, Overrides& overrides, const Specializer* specializer);

  // Clones the entry point as an ordinary function, and all that it calls.
  const ast::Function* CloneEntryPoint();

 private:
  // A function, and the root and path of each pointer or handle that it is specialized on.
  struct Specialization {
    const ast::Function* source = nullptr;
    List<uint64_t> shape;
  };
  friend bool operator==(const Specialization& a, const Specialization& b);
  friend uint64_t Hash(const Specialization& key);

  // A function whose body is yet to be cloned. Calls do not recurse: their chain is unbounded.
  struct Pending {
    const ast::Function* source;
    ast::Function* clone;
    ast::Expressions parameters;  // What each of the source's stands for.
  };

  // functions.cc
  const Expression* CloneCall(const ast::Call& call);
  const ast::Function* Specialize(const ast::Function& source, ast::Expressions arguments);
  ast::Function* DeclareFunction(const ast::Function& source, ast::Expressions arguments);
  void DefineFunction(const Pending& pending);
  void InitializeFromSpecConstants();
  void AppendShape(const Expression* place);
  const Expression* CloneModuleVariable(const ast::ModuleVariable& source);

  // statements.cc
  const ast::Block* CloneBlock(const ast::Block& block);
  void CloneStatements(const ast::Block& block);
  void CloneStatement(const ast::Statement& statement);
  void CloneDeclaration(const ast::Variable& source);
  void CloneAssignment(const ast::Assign& assign);
  void CloneIf(const ast::IfElse& statement);
  void CloneSwitch(const ast::Switch& statement);
  void CloneLoop(const ast::Loop& loop);
  void AddUnguardedCopy(const ast::Loop& loop, ast::Loop& guarded);
  void CloneLoopBody(const ast::Loop& loop, ast::Loop& parts);

  // expressions.cc
  // A reference or a pointer gives a place. A call that writes is emitted, and gives its result.
  const Expression* Clone(const Expression* source);
  // The same, but a call that writes is left for the caller to emit.
  const Expression* CloneRoot(const Expression* source);
  const Expression* CloneOverrideExpression(const Expression* source);
  const Expression* CloneConstant(const ast::Constant& constant) { return &constant; }
  const Expression* CloneName(const ast::Identifier& name);
  const Expression* CloneUnary(const ast::Unary& unary);
  const Expression* CloneMember(const ast::Member& member);
  const Expression* CloneIndex(const ast::Index& index);
  const Expression* CloneBinary(const ast::Binary& binary);
  bool IsProvenSafe(const ast::Binary& binary, const Expression* left, const Expression* right);
  const Expression* CloneShortCircuit(const ast::Binary& binary);
  const Expression* CloneNestedCall(const ast::Call& call);
  const Expression* CloneBuiltin(const ast::Call& call);
  const Expression* CloneBufferBuiltin(const ast::Call& call, ast::Expressions arguments);
  const Expression* CloneMatrixAccess(const ast::Call& call, ast::Expressions arguments);
  // Keeps `earlier` from seeing what `later`, which is cloned next, may write.
  const Expression* Sequence(const Expression* earlier, const Expression* later);
  // Pushes them on `operands_`.
  ast::Expressions CloneOperands(ast::Expressions sources);
  void CheckOverrideOperands(Op op, const Type* result, Operands sources, Operands clones,
                             Span span);
  // The variable that a place of buffer type names, or is a smaller view of.
  static const Expression* WholeBuffer(const Expression* buffer) {
    return buffer->op == Op::kView ? ParentOf(buffer) : buffer;
  }
  bool WantsProof(Op op, const Type* type) const;

  Context& context_;
  Builder& b_;
  Overrides& overrides_;
  const Specializer* specializer_;
  RangeAnalysis ranges_;
  LoopTest loop_test_;
  bool has_overrides_;

  const Type* return_type_ = nullptr;  // Of the function being cloned.
  Vector<const Expression*> locals_;   // By the source's `Variable::id`.
  Map<const void*, const Expression*> module_variables_;
  Map<Specialization, const ast::Function*> functions_;
  Vector<Pending> pending_;
  Vector<const Expression*> operands_;  // Scratch stacks.
  Vector<uint64_t> shape_;
  size_t cloned_bytes_ = 0;  // Of the source of the functions declared so far.
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CLONE_CLONER_H_
