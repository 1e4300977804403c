// SPDX-License-Identifier: Apache-2.0

#include "src/reader/spirv/draft/drafter.h"

namespace umber::reader::spirv {
namespace {

// Only a chain of constants, or of indices, makes a tall node. This bounds the recursion over one.
constexpr uint32_t kTallestNode = 300;

// Whether reading it costs next to nothing, and no other invocation may be writing it.
bool IsAtHand(const Node* node) {
  while (node->kind == Node::kMember || node->kind == Node::kSwizzle) node = node->operand();
  if (node->kind != Node::kGlobal)
    return node->kind == Node::kLocal || node->kind == Node::kLiteral;
  const AddressSpace space = node->global->space;
  return space != AddressSpace::kStorage && space != AddressSpace::kWorkgroup;
}

// The local that `arm` assigns, if all else that it does is to read one value that is at hand.
Local* SoleTargetOf(const Body& arm) {
  const Step* last = arm.last;
  if (last == nullptr || last->kind != Step::kAssign || last->target->kind != Node::kLocal)
    return nullptr;
  if (const Step* first = last->link) {
    const Local* read = first == arm.first ? first->defined() : nullptr;
    if (read == nullptr || read->kind != Local::kResult || !IsAtHand(first->value)) return nullptr;
    if (RootOf(first->value) == last->target) return nullptr;
  }
  return last->target->local;
}

}  // namespace

Node* Drafter::NewNode(Node::Kind kind, Op op, List<Node*> operands) {
  void* memory = arena_.Allocate(sizeof(Node) + operands.size_bytes());
  Node* node = new (memory) Node{.kind = kind, .op = op, .is_known = true};
  node->count = static_cast<uint32_t>(operands.size());
  node->first_operand = reinterpret_cast<Node**>(node + 1);
  uint16_t height = 0;
  for (size_t i = 0; i < operands.size(); ++i) {
    Node* operand = node->first_operand[i] = operands[i];
    node->effects |= operand->effects;
    node->is_known &= operand->is_known;
    height = std::max(height, operand->height);
  }
  if (height >= kTallestNode) module_.PassLimit("the depth of one expression");
  node->height = height + 1;
  return node;
}

Node* Drafter::Member(Node* object, Field& field) {
  Node* node = NewNode(Node::kMember, Op::kNone, {object});
  node->field = &field;
  return node;
}

Node* Drafter::Member(Node* object, std::string_view predeclared_name) {
  return Member(object, *arena_.New<Field>(predeclared_name));
}

Node* Drafter::Swizzle(Node* object, ast::Swizzle swizzle) {
  Node* node = NewNode(Node::kSwizzle, Op::kNone, {object});
  node->swizzle = swizzle;
  return node;
}

Node* Drafter::Construct(Form* form, List<Node*> operands) {
  Node* node = NewNode(Node::kConstruct, Op::kNone, operands);
  node->form = form;
  node->is_known &= form->kind != Form::kSubgroupMatrix;
  return node;
}

Node* Drafter::Not(Node* condition) {
  Node* origin = Origin(condition);
  if (origin->kind == Node::kUnary && origin->op == Op::kNot) return origin->operand();
  return Unary(Op::kNot, condition);
}

Local* Drafter::NewLocal(Local::Kind kind, Form* form, std::string_view name) {
  Local* local = arena_.New<Local>();
  local->reference.kind = Node::kLocal;
  local->reference.local = local;
  local->kind = kind;
  local->form = form;
  local->name = name;
  local->is_mentioned = kind == Local::kParameter;
  if (kind == Local::kPhi || kind == Local::kVariable) function_->variables.Push(local);
  return local;
}

Global* Drafter::NewGlobal(Global::Kind kind, Form* form, std::string_view name) {
  Global* global = arena_.New<Global>();
  global->reference.kind = Node::kGlobal;
  global->reference.global = global;
  global->reference.is_known = kind != Global::kVariable;
  global->kind = kind;
  global->form = form;
  global->name = name;
  global->word = module_.OffsetOf(module_.current);
  return global;
}

Step* Drafter::Add(Step::Kind kind, Node* value, Node* target) {
  Step* step = arena_.New<Step>(kind, module_.OffsetOf(module_.current), target, value);
  Append(step);
  if (kind == Step::kBreak || kind == Step::kContinue || kind == Step::kReturn) {
    body_->falls = false;
  }
  return step;
}

Compound* Drafter::NewCompound(Step::Kind kind, Node* value) {
  return arena_.New<Compound>(Step{kind, module_.OffsetOf(module_.current), nullptr, value});
}

void Drafter::Append(Step* step) {
  if (body_ == nullptr) module_.Refuse("this operation on specialization constants");
  step->link = std::exchange(body_->last, step);
  if (body_->first == nullptr) body_->first = step;
}

void Drafter::Append(const Body& steps) {
  if (steps.empty()) return;
  steps.first->link = std::exchange(body_->last, steps.last);
  if (body_->first == nullptr) body_->first = steps.first;
  body_->falls &= steps.falls;
}

// What follows an arm that jumps away needs no `else`. That keeps it in scope, and shallow.
void Drafter::AddIf(Compound* step) {
  if (step->body.empty() && !step->otherwise.empty()) {
    std::swap(step->body, step->otherwise);
    step->value = Not(step->value);
  }
  Append(step);
  if (!step->body.falls) Append(std::exchange(step->otherwise, {}));
}

bool Drafter::AddAsSelect(Compound& step) {
  Local* local = SoleTargetOf(step.body);
  if (local == nullptr || local != SoleTargetOf(step.otherwise) || local->is_kept) return false;
  const bool is_new = local->definition == step.body.last && local->writes == 2;
  if (!is_new || local->form->shape == nullptr || local->form->shape->columns != 1) return false;
  for (const Body* arm : {&step.body, &step.otherwise}) {
    if (arm->first == arm->last) continue;
    arm->first->defined()->home = body_;
    Append(arm->first);
  }
  Node* value =
      Builtin(Op::kSelect, {step.otherwise.last->value, step.body.last->value, step.value});
  local->definition = Add(Step::kAssign, value, &local->reference);
  local->home = body_;
  local->writes = 1;
  return true;
}

void Drafter::Assign(Node* place, Node* value) {
  Step* step = Add(Step::kAssign, value, place);
  const Node* root = RootOf(place);
  if (root->kind != Node::kLocal) return;
  Local& local = *root->local;
  if (!local.is_mentioned && root == place && out_of_order_ == 0) {
    local.definition = step;
    local.home = body_;
  }
  local.is_mentioned = true;
  ++local.writes;
}

Node* Drafter::Let(Node* value, Form* form) {
  if (body_ == nullptr) return value;
  struct Result {
    Local local;
    Step step;
  };
  auto& [local, step] = *new (arena_.Uninitialized<Result>(1)) Result;
  local.reference.kind = Node::kLocal;
  local.reference.is_known = value->is_known;
  local.reference.local = &local;
  local.is_mentioned = true;
  local.writes = 1;
  local.form = form;
  local.definition = &step;
  local.home = body_;
  step = {Step::kAssign, module_.OffsetOf(module_.current), &local.reference, value, body_->last};
  body_->last = &step;
  if (body_->first == nullptr) body_->first = &step;
  return &local.reference;
}

Node* Drafter::Hide(Node* value, Form* form) {
  if (body_ == nullptr || !value->is_known) return value;
  Node* result = Let(value, form);
  result->is_known = false;
  result->local->is_kept = true;
  if (value->kind == Node::kGlobal) result->local->name = value->global->name;
  return result;
}

Node* Drafter::Var(Node* value, Form* form, std::string_view name) {
  Node* result = Let(value, form);
  if (body_ == nullptr) module_.Refuse("this operation on specialization constants");
  result->is_known = false;
  result->local->is_kept = true;
  result->local->name = name;
  return result;
}

}  // namespace umber::reader::spirv
