// SPDX-License-Identifier: Apache-2.0
//
// Translates what the entry points of a module reach into a draft.
//
// How a variable is declared depends on how it is used: atomically, with a comparison, as the size
// of an array. When a pass learns such a fact too late, the draft is made again. Facts are only
// added, so that ends, nearly always after the second pass.
#ifndef UMBER_SRC_READER_SPIRV_TRANSLATE_TRANSLATOR_H_
#define UMBER_SRC_READER_SPIRV_TRANSLATE_TRANSLATOR_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "src/base/arena.h"
#include "src/base/map.h"
#include "src/base/vector.h"
#include "src/reader/spirv/binary/module.h"
#include "src/reader/spirv/draft/draft.h"
#include "src/reader/spirv/draft/drafter.h"
#include "src/reader/spirv/translate/state.h"
#include "src/reader/spirv/types/forms.h"
#include "src/reader/spirv/types/specialization.h"
#include "src/reader/spirv/types/types.h"
#include "umber/spirv_reader.h"

namespace umber::reader::spirv {

enum class HelperKind : uint8_t {
  kFromBits,
  kFloatModulo,
  kSignedModulo,
  kMultiplyHigh,
  kInverse,
  kSaturatingAdd,
  kBallotCount,
  kBallotFirst,
  kBallotLast,
};

class Translator : Drafter {
 public:
  // `uniform_loads` are the offsets of the loads of workgroup memory that barriers depend on.
  Translator(Module& module, const SpirvOptions& options, List<uint32_t> uniform_loads,
             Arena& arena, Arena& tree_arena);

  // Returns the draft, joined.
  const Draft& Run();

 private:
  // Of constructs, calls and constants within each other, together.
  static constexpr uint32_t kDeepestNesting = 500;

  struct Call;
  struct ImageAccess;
  struct SwitchCase;

  // translator.cc: passes, values and results.
  void Descend();
  void Ascend() { --nesting_; }
  const Value& ValueOf(uint32_t id) {
    const Value* value = module_.Known(id).value;
    const bool is_valid = value != nullptr && (value->owner == serial_ || value->owner == pass_);
    return is_valid ? *value : NewModuleValue(id);
  }
  const Value& NewModuleValue(uint32_t id);
  // Neither a pointer nor a handle.
  const Value& Data(uint32_t id) {
    const Value& value = ValueOf(id);
    if (value.node == nullptr) {
      module_.Refuse(value.pointer != nullptr ? "variable pointers, or images and samplers as data"
                                              : "the result of an image atomic");
    }
    return value;
  }
  const Value& Numeric(uint32_t id) {
    const Value& value = Data(id);
    if (value.type->shape == nullptr)
      module_.Invalid("an operand must be a scalar, vector or matrix");
    return value;
  }
  const ast::Type* ResultShape(Instruction in);
  // The draft follows each value back to where it comes from, and other code reads the type that
  // the module states for it. So the two must agree.
  void CheckType(const Type* actual, const Type* stated) const {
    if (actual != stated) [[unlikely]] {
      CheckOtherType(actual, stated);
    }
  }
  void CheckOtherType(const Type* actual, const Type* stated) const;
  Entry& ResultOf(Instruction in);
  void Bind(uint32_t id, Value value);
  void BindResult(Instruction in, Value value);
  void SetResult(Instruction in, Node* node);
  // For a `node` of the result's shape, whose scalar is `scalar`.
  void SetResult(Instruction in, Node* node, TypeKind scalar);
  Node* Keep(Node* node, const Type* type);
  Node* Keep(Node* node, const ast::Type* shape) { return Keep(node, types_.Numeric(shape)); }
  void RefuseNarrow(const Type* type);
  void RefuseWide(const Type* type);
  void WarnOnce(std::string_view message);

  // constants.cc
  Value Constant(Instruction in);
  Node* Scalar(const ast::Type* shape, uint64_t all_bits);
  Node* Splat(const ast::Type* shape, double value);
  Node* Zero(const Type* type);
  Node* CompositeConstant(Instruction in, const Type* type);
  std::string_view StandInName(uint32_t id, uint32_t spec_id);
  Node* SpecConstant(Instruction in, const Type* type);
  Node* Folded(uint32_t op, const Type* type, uint32_t left, uint32_t right);
  Node* SpecOperation(Instruction in, const Type* type);
  Node* Name(Global::Kind kind, Instruction in, const Type* type, Node* initializer);

  // variables.cc
  Variable& VariableOf(uint32_t id);
  const Type* StoreTypeOf(Instruction variable);
  void Split(Variable& variable);
  Pointer PointerTo(Variable& variable);
  Pointer PrivateRayQuery(Variable& variable);
  void Renew(Variable& variable);
  Local* CaptureOf(Variable& variable);
  Node* InitializerOf(const Variable& variable);
  void DeclareFunctionVariable(Instruction in);

  // handles.cc
  Node* TextureOf(Variable& variable);
  Node* HandleOf(Variable& variable);
  Node* Subscripted(Node* handle, const Pointer& pointer);
  Node* SamplerOf(Variable& variable, bool compares);
  ast::TexelFormat FormatOf(const Variable& variable);
  void SpellTexture(Variable& variable);
  void BindResources();
  BindingPoint Displaced(BindingPoint point, uint64_t distance);

  // memory.cc
  const Pointer& PointerOf(uint32_t id);
  void AccessChain(Instruction in);
  void Enter(Pointer& pointer, Node* index);
  void EnterPart(Pointer& pointer, Node* index);
  Node* IndexOf(const Value& index, const Type* object);
  Node* UnsignedIndex(Node* index);
  Node* Load(const Pointer& pointer);
  void Store(const Pointer& pointer, Node* value);
  void NoteWrite(const Pointer& pointer);
  void TranslateLoad(Instruction in);
  void TranslateStore(Instruction in);
  void ArrayLength(Instruction in);
  Node* Assemble(const Type* type, absl::FunctionRef<Node*(Node* index)> part, bool may_loop);
  void ForEachPart(const Type* type, absl::FunctionRef<void(Node* index)> visit, bool may_loop);

  // raw_buffers.cc
  void ClaimBinding(Variable& variable);
  void DeclareRawBuffer(Variable& variable);
  Node* Scaled(Node* index, uint32_t factor, uint32_t addend = 0);
  void EnterRaw(Pointer& pointer, Node* index);
  Node* RawWord(const Pointer& pointer, uint32_t later = 0);
  std::pair<Node*, Node*> RawField(const Pointer& pointer);
  void MakeAtomic(Buffer& buffer);
  uint32_t CheckRawAccess(const Pointer& pointer);
  Node* LoadRaw(const Pointer& pointer);
  bool StoreRaw(const Pointer& pointer, Node* value);
  Node* RawLength(const Pointer& array);

  // bits.cc
  Node* Narrowed(Node* node, const ast::Type* shape, uint32_t bits);
  Node* Reinterpret(Node* node, const ast::Type* from, const ast::Type* to);
  Words ToWords(Node* value, const Type* type);
  Node* FromWords(Words words, const Type* type);
  void Bitcast(Instruction in);

  // composites.cc
  void ComponentsOf(Node* node, const ast::Type* shape, Component* components);
  Node* Gather(TypeKind scalar, List<Component> components);
  Node* PartOf(Node* whole, const Type* type, Node* index);
  Node* Replaced(Node* whole, const Type* type, List<uint32_t> indices, Node* part);
  Node* CopyLogically(Node* value, const Type* from, const Type* to);
  Node* SumOfMatrices(Form* form, List<Node*> columns);
  void ConstructComposite(Instruction in);
  void Extract(Instruction in);
  void Shuffle(Instruction in);
  void Select(Instruction in);
  void InsertDynamically(Instruction in);

  // arithmetic.cc
  Node* Convert(Node* node, const ast::Type* from, TypeKind to);
  Node* As(uint32_t id, TypeKind scalar);
  Node* Unfolded(Node* operation);
  Node* Within(Node* operand, double least, double most);
  using Drafter::Within;
  static bool LanesOf(const Node* node, double (&lanes)[4]);
  void FloatOperation(Instruction in, Op op);
  void IntegerOperation(Instruction in, Op op);
  void Divide(Instruction in, Op op, TypeKind sign);
  void Shift(Instruction in, Op op, std::optional<TypeKind> scalar);
  void Compare(Instruction in, Op op, std::optional<TypeKind> scalar);
  void CompareFloats(Instruction in, Op op, bool is_ordered);
  void Logical(Instruction in, Op scalar_op, Op vector_op);
  void Multiply(Instruction in);
  void ConvertNumber(Instruction in, std::optional<TypeKind> from, std::optional<TypeKind> to);
  void Classify(Instruction in);
  void BitField(Instruction in);
  void ExtendedArithmetic(Instruction in);
  void IntegerDot(Instruction in);
  void OuterProduct(Instruction in);
  void CallBuiltin(Instruction in, Op op, uint32_t first, std::optional<TypeKind> scalar = {});

  // extended.cc
  void ExtendedInstruction(Instruction in);
  bool IsDebugInstruction(Instruction in);
  void Bounded(Instruction in, Op op, std::optional<TypeKind> scalar);
  void Geometric(Instruction in, Op op);
  void Decompose(Instruction in, Op op, bool returns_struct);

  // helpers.cc
  Node* CallHelper(HelperKind kind, const ast::Type* shape, Nodes arguments);

  // images.cc
  void TranslateImageInstruction(Instruction in);
  ImageAccess StartAccess(Variable& image, const Pointer& pointer);
  Node* AccessImage(Instruction in, ImageAccess& access, Variable* sampler);
  void TexelAtomic(Instruction in, const Pointer& texel);
  void ReadImageOperands(Instruction in, uint32_t first, ImageAccess& access);
  void AddCoordinates(ImageAccess& access, uint32_t id, bool is_projective);
  void AddOffset(ImageAccess& access);
  Node* Sample(Instruction in, ImageAccess& access, Variable* sampler);
  Op AddLevel(ImageAccess& access);
  Node* Fetch(Instruction in, ImageAccess& access);
  void WriteImage(Instruction in, ImageAccess& access);
  Node* Query(Instruction in, ImageAccess& access);
  Node* Texel(Instruction in, const ImageAccess& access, Node* call);
  Node* ForEachElement(const Pointer* handle, const Type* result,
                       absl::FunctionRef<Node*(Variable* element)> access);

  // synchronization.cc
  void Atomic(Instruction in);
  Node* CompareAndSwapLoop(Node* address, const ast::Type* shape, Node* expected,
                           absl::FunctionRef<Node*(Node* old)> desired);
  void ControlBarrier(Instruction in);
  void MemoryBarrier(Instruction in);
  void AddBarriers(uint32_t semantics);
  Node* UniformLoad(const Pointer& pointer);

  // subgroups.cc
  void Subgroup(Instruction in);
  void SubgroupCall(Instruction in, Op op, uint32_t operand, Node* second = nullptr,
                    std::optional<TypeKind> scalar = {});
  void ClusteredReduction(Instruction in);
  void SubgroupReduction(Instruction in);

  // engines.cc
  void Require(Extension extension, std::string_view feature);
  void TexelPointer(Instruction in);
  Node* RayQueryOf(uint32_t id);
  bool RayQuery(Instruction in);
  const Value& MatrixOf(uint32_t id);
  void AccessMatrix(Instruction in);
  void MatrixArithmetic(Instruction in);

  // instructions.cc
  void TranslateInstruction(Instruction in);
  bool TranslateArithmetic(Instruction in);

  // control_flow.cc
  void TranslateFrom(uint32_t label);
  void TranslateJunctions(Region& region);
  uint32_t TranslateBlock(uint32_t label);
  uint32_t TranslateLoop(uint32_t header, Instruction merge);
  void TranslateContinuing(Region& loop, uint32_t header);
  uint32_t TranslateSelection(uint32_t label, Instruction branch, uint32_t merge);
  uint32_t TranslateConditional(uint32_t label, Instruction branch);
  void TranslateBackEdge(uint32_t label, Instruction branch);
  uint32_t Follow(uint32_t from, uint32_t to);
  uint32_t Jump(uint32_t to, bool is_merge = false);
  int RankOfJump(uint32_t to) const;
  void Break(Region& target);
  void AddJunction(uint32_t label);
  static uint32_t TrimJumps(Body& body, Step::Kind kind);

  // switches.cc
  uint32_t TranslateSwitch(uint32_t label, Instruction branch, uint32_t merge);
  void ChainCases(std::span<SwitchCase> cases, SwitchCase& first, Node* selector);

  // phis.cc
  Local* PhiOf(Instruction phi);
  uint32_t IncomingValue(Instruction phi, uint32_t from);
  // Returns how many there are.
  uint32_t AssignPhis(uint32_t from, uint32_t to);

  // functions.cc
  void TranslateCall(Instruction in);
  const Pointer* Pass(const Pointer* pointer, Call& call);
  Node* PassPlace(Node* place, Call& call, Variable* variable);
  Node* PassIndex(Node* index, Call& call);
  Local* AddParameter(Call& call, Node* argument, Form* form, bool is_place);
  void TranslateFunction(Instruction definition, Instance& instance, List<Value> arguments);
  Instance* Enter(Instance* instance);
  void AddReturn(Node* value);
  void Kill();
  void UnwindIfKilled();

  // interface.cc
  void TranslateEntryPoint(Instruction in);
  void ApplyExecutionModes(Instruction entry_point, Function& function);
  Node* Input(const Type* type, StageSlot& slot, std::string_view name);
  Node* BuiltinInput(const Type* type, const StageSlot& slot, std::string_view name);
  std::string_view StandInName(const Variable& variable);
  Node* LoadBuiltin(spv::BuiltIn builtin, const ast::Type* shape);
  ast::Io* LocationOf(const ast::Type* shape, StageSlot& slot, bool is_input);
  void AddOutputs(Instruction entry_point);
  void AddOutput(Variable& variable);
  void AddOutput(const Type* type, Node* value, StageSlot& slot, std::string_view name);
  void AddBuiltinOutput(const Type* type, Node* value, const StageSlot& slot,
                        std::string_view name);

  const SpirvOptions& options_;
  List<uint32_t> uniform_loads_;
  Specialization specialization_;
  Types types_;
  Forms forms_;
  Draft draft_;

  // Passes and functions draw their serial numbers from one count.
  uint32_t last_serial_ = 0;
  uint32_t pass_ = 0;
  uint32_t serial_ = 0;
  bool is_stale_ = false;
  bool has_overrides_ = false;
  uint32_t nesting_ = 0;

  const Instance* entry_point_ = nullptr;
  Instance* instance_ = nullptr;
  Region* region_ = nullptr;
  Stage stage_ = Stage::kNone;
  uint32_t pending_semantics_ = 0;  // Of memory barriers that wait for a control barrier.
  uint32_t lone_semantics_ = 0;     // Of those that have none in their block.
  const Step* last_barrier_ = nullptr;
  uint32_t returns_ = 0;
  Global* killed_ = nullptr;

  Vector<Variable*> used_variables_;
  Vector<Field> output_fields_;
  Vector<Node*> output_values_;
  Map<uint64_t, Value> overrides_;  // By SpecId.
  Map<uint64_t, Helper*> helpers_;
  Map<uint64_t, Variable*> builtins_;
  Map<uint64_t, Buffer*> buffers_;  // By binding.
  Map<uint64_t, bool> warned_;
};

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_TRANSLATE_TRANSLATOR_H_
