// SPDX-License-Identifier: Apache-2.0
//
// Entry points. Stage variables become locals of the entry point, which takes one parameter for
// each leaf of an input, and returns one member for each leaf of an output:
//
//   layout(location = 2) in mat2 m;
//   →   fn main(@location(2) m_0: vec2f, @location(3) m_1: vec2f) { let m = mat2x2f(m_0, m_1); }
#include <algorithm>
#include <iterator>

#include "src/base/limits.h"
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

using ast::BuiltinValue;

struct BuiltinRow {
  uint32_t builtin;
  BuiltinValue value;
  const ast::Type* shape;
  std::optional<Extension> extension = {};
  std::string_view feature = {};  // If the extension is not one of WebGPU's.
};

constexpr const ast::Type* kTriple = Shaped(TypeKind::kU32, 3);
constexpr BuiltinRow kBuiltinRows[] = {
    {spv::BuiltInPosition, BuiltinValue::kPosition, Shaped(TypeKind::kF32, 4)},
    {spv::BuiltInFragCoord, BuiltinValue::kPosition, Shaped(TypeKind::kF32, 4)},
    {spv::BuiltInClipDistance, BuiltinValue::kClipDistances, nullptr},
    {spv::BuiltInVertexIndex, BuiltinValue::kVertexIndex, ast::kU32Type},
    {spv::BuiltInVertexId, BuiltinValue::kVertexIndex, ast::kU32Type},
    {spv::BuiltInInstanceIndex, BuiltinValue::kInstanceIndex, ast::kU32Type},
    {spv::BuiltInInstanceId, BuiltinValue::kInstanceIndex, ast::kU32Type},
    {spv::BuiltInFrontFacing, BuiltinValue::kFrontFacing, ast::kBoolType},
    {spv::BuiltInFragDepth, BuiltinValue::kFragDepth, ast::kF32Type},
    {spv::BuiltInSampleId, BuiltinValue::kSampleIndex, ast::kU32Type},
    {spv::BuiltInSampleMask, BuiltinValue::kSampleMask, ast::kU32Type},
    {spv::BuiltInPrimitiveId, BuiltinValue::kPrimitiveIndex, ast::kU32Type,
     Extension::kPrimitiveIndex},
    {spv::BuiltInLocalInvocationId, BuiltinValue::kLocalInvocationId, kTriple},
    {spv::BuiltInLocalInvocationIndex, BuiltinValue::kLocalInvocationIndex, ast::kU32Type},
    {spv::BuiltInGlobalInvocationId, BuiltinValue::kGlobalInvocationId, kTriple},
    {spv::BuiltInWorkgroupId, BuiltinValue::kWorkgroupId, kTriple},
    {spv::BuiltInNumWorkgroups, BuiltinValue::kNumWorkgroups, kTriple},
    {spv::BuiltInSubgroupLocalInvocationId, BuiltinValue::kSubgroupInvocationId, ast::kU32Type,
     Extension::kSubgroups},
    {spv::BuiltInSubgroupSize, BuiltinValue::kSubgroupSize, ast::kU32Type, Extension::kSubgroups},
    {spv::BuiltInSubgroupId, BuiltinValue::kSubgroupId, ast::kU32Type, Extension::kSubgroups},
    {spv::BuiltInNumSubgroups, BuiltinValue::kNumSubgroups, ast::kU32Type, Extension::kSubgroups},
    {spv::BuiltInBaryCoordKHR, BuiltinValue::kBarycentric, Shaped(TypeKind::kF32, 3),
     Extension::kBarycentricCoord, "barycentric coordinates"},
    {spv::BuiltInBaryCoordNoPerspKHR, BuiltinValue::kBarycentricNoPerspective,
     Shaped(TypeKind::kF32, 3), Extension::kBarycentricCoord, "barycentric coordinates"},
    {spv::BuiltInViewIndex, BuiltinValue::kViewIndex, ast::kU32Type, Extension::kViewInstancing,
     "the built-in ViewIndex"},
    {spv::BuiltInDrawIndex, BuiltinValue::kDrawIndex, ast::kU32Type, Extension::kDrawIndex,
     "the built-in DrawIndex"},
};

std::string_view NameOfLackedBuiltin(uint32_t builtin, Arena& arena) {
  switch (builtin) {
    case spv::BuiltInClipDistance: return "ClipDistance as an input";
    case spv::BuiltInCullDistance: return "CullDistance";
    case spv::BuiltInLayer: return "Layer";
    case spv::BuiltInViewportIndex: return "ViewportIndex";
    case spv::BuiltInPointCoord: return "PointCoord";
    case spv::BuiltInSamplePosition: return "SamplePosition";
    case spv::BuiltInHelperInvocation: return "HelperInvocation";
    case spv::BuiltInShadingRateKHR:
    case spv::BuiltInPrimitiveShadingRateKHR:
    case spv::BuiltInFragSizeEXT: return "for the shading rate";
    case spv::BuiltInFragStencilRefEXT: return "for stencil export";
    default: return Format(arena, "numbered {}", builtin);
  }
}

const BuiltinRow& RowOf(uint32_t builtin, bool is_input, const Module& module, Arena& arena) {
  const BuiltinRow* row = std::ranges::find(kBuiltinRows, builtin, &BuiltinRow::builtin);
  if (row == std::end(kBuiltinRows) || (is_input && row->shape == nullptr)) {
    module.Refuse(Format(arena, "the built-in {}", NameOfLackedBuiltin(builtin, arena)));
  }
  return *row;
}

std::string_view PartName(std::string_view name, const Type* type, uint32_t index, Arena& arena) {
  const bool has_own = type->kind == Type::kStruct && !type->members[index].name.empty();
  return has_own ? type->members[index].name
                 : Format(arena, "{}_{}", name.empty() ? "part" : name, index);
}

// Calls `visit` with the slot of a part. Locations run on from one part to the next.
template <typename Visit>
void WithSlotOfPart(const Type* type, uint32_t index, StageSlot& slot, Visit visit) {
  StageSlot own = slot;
  if (type->kind == Type::kStruct) own.Apply(type->members[index].decorations);
  visit(own);
  slot.location = own.location;
}

uint32_t NumberOf(const Node* literal) {
  return static_cast<uint32_t>(literal->literal->lanes[0].bits);
}

}  // namespace

void StageSlot::Apply(const Decoration* decorations) {
  for (const Decoration* each = decorations; each != nullptr; each = each->next) {
    switch (each->kind) {
      case spv::DecorationBuiltIn: builtin = each->value; break;
      case spv::DecorationLocation: location = each->value; break;
      case spv::DecorationComponent: component = each->value; break;
      case spv::DecorationIndex: index = each->value; break;
      case spv::DecorationFlat: interpolation = ast::Interpolation::kFlat; break;
      case spv::DecorationNoPerspective:
        if (interpolation != ast::Interpolation::kFlat) interpolation = ast::Interpolation::kLinear;
        break;
      case spv::DecorationCentroid: sampling = ast::Sampling::kCentroid; break;
      case spv::DecorationSample: sampling = ast::Sampling::kSample; break;
      case spv::DecorationPerVertexKHR: is_per_vertex = true; break;
      case spv::DecorationInvariant: is_invariant = true; break;
      default: break;
    }
  }
}

void Translator::TranslateEntryPoint(Instruction in) {
  module_.current = in;
  if (in[1] == spv::ExecutionModelKernel) module_.Refuse("OpenCL kernels");
  stage_ = in[1] == spv::ExecutionModelVertex      ? Stage::kVertex
           : in[1] == spv::ExecutionModelFragment  ? Stage::kFragment
           : in[1] == spv::ExecutionModelGLCompute ? Stage::kCompute
                                                   : Stage::kNone;
  if (stage_ == Stage::kNone) module_.Refuse("stages other than vertex, fragment and compute");
  const Entry& entry = module_[in[2]];
  if (!entry.Is(spv::OpFunction)) module_.Invalid("the entry point is not a function");
  Instance& instance = *arena_.New<Instance>(arena_);
  Function& function = instance.function;
  function.stage = stage_;
  function.name = in.StringAt(3);
  function.word = module_.OffsetOf(in);
  // It has no effects, whatever it is filled with.
  instance.outputs = stage_ != Stage::kCompute ? arena_.New<Node>() : nullptr;
  entry_point_ = &instance;
  Enter(&instance);
  ApplyExecutionModes(in, function);
  TranslateFunction(entry.definition, instance, {});

  module_.current = in;
  Within(instance.prologue, [&] {
    AddOutputs(in);
    if (function.result == nullptr) TrimJumps(function.body, Step::kReturn);
    Append(function.body);
  });
  function.body = instance.prologue;
  std::ranges::sort(function.parameters, {}, [](const Local* each) {
    return std::pair(each->io->builtin, each->io->location);
  });
  Enter(nullptr);
}

void Translator::ApplyExecutionModes(Instruction entry_point, Function& function) {
  Node** sizes = function.workgroup_size;
  module_.Spend(module_.execution_modes.size());
  for (const Instruction mode : module_.execution_modes) {
    if (mode[1] != entry_point[2]) continue;
    module_.current = mode;
    switch (mode[2]) {
      case spv::ExecutionModeLocalSize:
        for (uint32_t i = 0; i < 3; ++i) sizes[i] = Integer(mode[3 + i]);
        break;
      case spv::ExecutionModeLocalSizeId:
        for (uint32_t i = 0; i < 3; ++i) sizes[i] = As(mode[3 + i], TypeKind::kU32);
        break;
      case spv::ExecutionModeEarlyFragmentTests:
        function.tests_early = module_.allowed.Has(Extension::kEarlyDepthTest);
        if (function.tests_early) {
          draft_.extensions.Add(Extension::kEarlyDepthTest);
        } else {
          WarnOnce("EarlyFragmentTests is dropped, since 'early_depth_test' is not allowed");
        }
        break;
      case spv::ExecutionModePixelCenterInteger:
      case spv::ExecutionModeOriginLowerLeft:
        WarnOnce("the fragment's position counts from the top left, with pixel centers at halves");
        break;
      default: break;
    }
  }
  module_.current = entry_point;
  if (stage_ != Stage::kCompute) {
    std::fill_n(sizes, 3, nullptr);
  } else if (module_.workgroup_size != 0 && module_[module_.workgroup_size].definition &&
             !module_[module_.workgroup_size].Is(spv::OpVariable)) {
    const Value& size = Numeric(module_.workgroup_size);
    if (size.type->count != 3 || !size.type->IsVector())
      module_.Invalid("the workgroup size is not three integers");
    for (uint32_t i = 0; i < 3; ++i) {
      Node* part = PartOf(size.node, size.type, Integer(i));
      sizes[i] = Convert(part, size.type->element->shape, TypeKind::kU32);
    }
  } else if (sizes[0] == nullptr) {
    module_.Invalid("a compute shader has no workgroup size");
  }
  for (Node*& size : function.workgroup_size) {
    if (size != nullptr && size->kind == Node::kLiteral) size = Integer(NumberOf(size));
  }
}

ast::Io* Translator::LocationOf(const ast::Type* shape, StageSlot& slot, bool is_input) {
  if (slot.is_per_vertex) module_.Refuse("inputs for each vertex of a primitive");
  if (shape->Has(ast::kHas64Bits)) module_.Refuse("64-bit stage variables");
  if (slot.component != 0) module_.Refuse("stage variables that share a location (Component)");
  ast::Io* io = arena_.New<ast::Io>();
  io->location = slot.location++;
  io->span = SpanAt(module_.OffsetOf(module_.current));
  if (slot.index != 0) io->blend_src = slot.index;
  if (is_input != (stage_ == Stage::kFragment)) return io;
  io->interpolation = shape->IsInteger() ? ast::Interpolation::kFlat : slot.interpolation;
  if (io->interpolation == ast::Interpolation::kFlat || slot.sampling == ast::Sampling::kNone)
    return io;
  if (io->interpolation == ast::Interpolation::kNone)
    io->interpolation = ast::Interpolation::kPerspective;
  io->sampling = slot.sampling;
  return io;
}

Node* Translator::Input(const Type* type, StageSlot& slot, std::string_view name) {
  if (slot.builtin) return BuiltinInput(type, slot, name);
  if (type->shape != nullptr && type->shape->columns == 1) {
    if (function_->parameters.size() > limits::kParameters)
      module_.PassLimit("the inputs of one stage");
    Local* parameter = NewLocal(Local::kParameter, forms_.OfValue(type),
                                name.empty() ? Format(arena_, "in{}", slot.location) : name);
    parameter->io = LocationOf(type->shape, slot, true);
    function_->parameters.Push(parameter);
    return &parameter->reference;
  }
  const auto part = [&](Node* index) {
    const uint32_t number = NumberOf(index);
    Node* value = nullptr;
    WithSlotOfPart(type, number, slot, [&](StageSlot& own) {
      value = Input(type->Part(number), own, PartName(name, type, number, arena_));
    });
    return value;
  };
  return Assemble(type, part, false);
}

Node* Translator::BuiltinInput(const Type* type, const StageSlot& slot, std::string_view name) {
  if (slot.builtin == spv::BuiltInBaseVertex || slot.builtin == spv::BuiltInBaseInstance) {
    WarnOnce("BaseVertex and BaseInstance are taken to be 0: WGSL has neither");
    return Zero(type);
  }
  const BuiltinRow& row = RowOf(slot.builtin.value_or(0), true, module_, arena_);
  if (row.extension) Require(*row.extension, row.feature.empty() ? "this built-in" : row.feature);
  const Type* leaf = type->kind == Type::kArray ? type->element : type;
  if (leaf->shape == nullptr) module_.Invalid("a built-in has the wrong type");
  const auto is_same = [&](const Local* each) { return each->io->builtin == row.value; };
  Local* const* found = std::ranges::find_if(function_->parameters, is_same);
  if (found == function_->parameters.end()) {
    const bool is_direct = type->shape == row.shape && !name.empty();
    Local* parameter = NewLocal(Local::kParameter, forms_.OfValue(row.shape),
                                is_direct ? name : NameOf(ast::kBuiltinValueNames, row.value));
    parameter->io = arena_.New<ast::Io>(
        ast::Io{.builtin = row.value, .span = SpanAt(module_.OffsetOf(module_.current))});
    function_->parameters.Push(parameter);
    found = &function_->parameters.back();
  }
  Node* value = Convert(&(*found)->reference, row.shape, leaf->shape->scalar);
  if (leaf == type) return value;
  return Assemble(
      type, [&](Node* index) { return NumberOf(index) == 0 ? Keep(value, leaf) : Zero(leaf); },
      false);
}

// For a variable of a module that has no names.
std::string_view Translator::StandInName(const Variable& variable) {
  if (variable.storage == spv::StorageClassPrivate) return "global";
  StageSlot slot;
  slot.Apply(variable.decorations);
  const char* prefix = variable.storage == spv::StorageClassInput ? "in" : "out";
  if (!slot.builtin) return Format(arena_, "{}{}", prefix, slot.location);
  const BuiltinRow* row = std::ranges::find(kBuiltinRows, *slot.builtin, &BuiltinRow::builtin);
  return row != std::end(kBuiltinRows) ? NameOf(ast::kBuiltinValueNames, row->value) : prefix;
}

// For an instruction that needs a built-in which the module may not declare.
Node* Translator::LoadBuiltin(spv::BuiltIn builtin, const ast::Type* shape) {
  Variable*& variable = builtins_[builtin];
  if (variable == nullptr) {
    variable =
        arena_.New<Variable>(module_.current, "", spv::StorageClassInput, types_.Numeric(shape));
    variable->decorations =
        arena_.New<Decoration>(spv::DecorationBuiltIn, Decoration::kWhole, builtin, nullptr);
    variable->is_captured = true;
  }
  return Load(PointerTo(*variable));
}

void Translator::AddOutputs(Instruction entry_point) {
  if (stage_ == Stage::kCompute) return;
  output_fields_.Clear();
  output_values_.Clear();
  Vector<Variable*> outputs(arena_);
  for (auto i = static_cast<uint32_t>(4 + function_->name.size() / 4); i < entry_point.size();
       ++i) {
    if (module_.DefinitionOf(entry_point[i])[3] != spv::StorageClassOutput) continue;
    Variable* variable = &VariableOf(entry_point[i]);
    module_.Spend(outputs.size());
    if (std::ranges::count(outputs, variable) != 0) continue;
    outputs.Push(variable);
    module_.current = variable->definition;
    if (variable->parts.empty()) AddOutput(*variable);
    for (Variable* part : variable->parts) AddOutput(*part);
  }
  module_.current = entry_point;
  const auto is_position = [](const Field& each) {
    return each.io->builtin == BuiltinValue::kPosition;
  };
  if (stage_ == Stage::kVertex && std::ranges::none_of(output_fields_, is_position)) {
    const Type* type = types_.Numeric(Shaped(TypeKind::kF32, 4));
    AddBuiltinOutput(type, Zero(type), {.builtin = spv::BuiltInPosition}, "");
  }
  if (std::ranges::any_of(output_fields_,
                          [](const Field& each) { return each.io->blend_src.has_value(); })) {
    draft_.extensions.Add(Extension::kDualSourceBlending);
    for (const Field& field : output_fields_) {
      if (field.io->location && !field.io->blend_src) const_cast<ast::Io*>(field.io)->blend_src = 0;
    }
  }

  Node& result = *instance_->outputs;
  if (output_fields_.empty()) {
    result.kind = Node::kNothing;
  } else if (output_fields_.size() == 1 && !output_fields_[0].io->blend_src) {
    function_->result = output_fields_[0].form;
    function_->result_io = output_fields_[0].io;
    result = *output_values_[0];
    if (result.kind == Node::kLocal) result.local->is_kept = false;
  } else {
    Form* form = function_->result = arena_.New<Form>(Form::kStruct);
    form->name = stage_ == Stage::kVertex ? "VertexOutput" : "FragmentOutput";
    form->fields = arena_.Copy(output_fields_.list());
    result = *Construct(form, output_values_.list());
  }
}

// A built-in that no code touches is left out. A location is kept, as the next stage may read it.
void Translator::AddOutput(Variable& variable) {
  StageSlot slot;
  if (variable.whole != nullptr) slot.Apply(variable.whole->decorations);
  slot.Apply(variable.decorations);
  if (slot.builtin == spv::BuiltInPointSize) return;
  const bool is_touched =
      std::ranges::count(instance_->captures, &variable, &Capture::variable) != 0;
  if (slot.builtin && slot.builtin != spv::BuiltInPosition && !is_touched &&
      (variable.whole != nullptr || InitializerOf(variable) == nullptr)) {
    return;
  }
  Local* local = CaptureOf(variable);
  AddOutput(variable.type, &local->reference, slot, variable.name);
}

void Translator::AddOutput(const Type* type, Node* value, StageSlot& slot, std::string_view name) {
  if (output_fields_.size() > limits::kParameters) module_.PassLimit("the outputs of one stage");
  if (slot.builtin) return AddBuiltinOutput(type, value, slot, name);
  Form* form = forms_.OfValue(type);
  if (type->shape != nullptr && type->shape->columns == 1) {
    if (name.empty()) name = Format(arena_, "out{}", slot.location);
    output_fields_.Push({name, form, 0, LocationOf(type->shape, slot, false)});
    return output_values_.Push(value);
  }
  const auto visit = [&](Node* index) {
    const uint32_t number = NumberOf(index);
    Node* part = type->kind == Type::kStruct ? Member(value, *form->field_of_part[number])
                                             : Index(value, index);
    WithSlotOfPart(type, number, slot, [&](StageSlot& own) {
      AddOutput(type->Part(number), part, own, PartName(name, type, number, arena_));
    });
  };
  ForEachPart(type, visit, false);
}

void Translator::AddBuiltinOutput(const Type* type, Node* value, const StageSlot& slot,
                                  std::string_view name) {
  if (slot.builtin == spv::BuiltInPointSize) return;
  const BuiltinRow& row = RowOf(slot.builtin.value_or(0), false, module_, arena_);
  const bool is_position = row.value == BuiltinValue::kPosition;
  if (row.value == BuiltinValue::kClipDistances) {
    draft_.extensions.Add(Extension::kClipDistances);
  } else if (type->kind == Type::kArray && type->element->shape != nullptr) {
    value = Convert(Index(value, Integer(0)), type->element->shape, TypeKind::kU32);
  } else if (is_position && options_.flip_y) {
    Node* one = Splat(ast::kF32Type, 1);
    value = Binary(Op::kMultiply, value,
                   Construct(forms_.OfValue(row.shape), {one, Splat(ast::kF32Type, -1), one, one}));
  }
  const ast::Io* io =
      arena_.New<ast::Io>(ast::Io{.builtin = row.value,
                                  .invariant = is_position && slot.is_invariant,
                                  .span = SpanAt(module_.OffsetOf(module_.current))});
  output_fields_.Push({name.empty() ? NameOf(ast::kBuiltinValueNames, row.value) : name,
                       row.shape != nullptr ? forms_.OfValue(row.shape) : forms_.OfValue(type), 0,
                       io});
  output_values_.Push(value);
}

}  // namespace umber::reader::spirv
