//! case attributes come from the buffer at the caller's slot
@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }
//! run lowered --target msl --stop-after vertex-pulling {"vertex_buffers": [{"slot": 30, "stride": 8, "attributes": [{"location": 0, "offset": 4, "format": "unorm16x2"}]}]}
//! check: @slot(0, 30) var<storage, read> _vertices: array<u32>;
//! check: let _value: u32 = input<u32>(@builtin(vertex_index));
//! check: if _size >= 8u && _value <= (_size - 8u) / 8u {
//! check: let _value#2: u32 = _value * 2u;
//! check: _words = _vertices[_value#2 + 1u];
//! check: / vec2<f32>(65535.0f), 0.0f, 1.0f)
//! check-not: @location
//! run msl {"vertex_buffers": [{"slot": 30, "stride": 8, "attributes": [{"location": 0, "offset": 4, "format": "unorm16x2"}]}]}
//! check: [[buffer(30)]]
//! check-not: stage_in

//! case a location that no buffer supplies
@vertex fn vs(
  @location(1) p: vec4f //! error vertex-attribute: no vertex buffer supplies location 1
) -> @builtin(position) vec4f { return p; }
//! run msl {"vertex_buffers": [{"stride": 4, "attributes": [{"location": 0, "format": "float32"}]}]}

//! case a format of another kind
@vertex fn vs(
  @location(0) p: vec4f //! error vertex-attribute: 'uint8x4' cannot be read as 'vec4<f32>'
) -> @builtin(position) vec4f { return p; }
//! run msl {"vertex_buffers": [{"stride": 4, "attributes": [{"location": 0, "format": "uint8x4"}]}]}

//! case a layout that WebGPU refuses
@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
//! run msl {"vertex_buffers": [{"stride": 6, "attributes": [{"format": "uint8x3"}, {"offset": 2, "format": "float32"}]}]}
//! error invalid-option nowhere: the stride 6 of a vertex buffer is not a multiple of 4
//! error invalid-option nowhere: 'uint8x3' is not a vertex format
//! error invalid-option nowhere: a 'float32' attribute cannot be at offset 2

//! case the buffers take the first group after those of the module and of its mappings
@group(2) @binding(0) var<uniform> scale: f32;
@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p * scale; }
//! run lowered --target spirv {"vertex_buffers": [{"stride": 4, "attributes": [{"location": 0, "format": "float32"}]}]}
//! check: @slot(3, 0) var<storage, read> _vertices
//! run spvasm {"vertex_buffers": [{"stride": 4, "attributes": [{"location": 0, "format": "float32"}]}]}

//! case the buffers keep clear of the groups of external textures
@group(0) @binding(0) var video: texture_external;
@vertex fn vs(@location(0) p: vec2u) -> @builtin(position) vec4f { return textureLoad(video, p); }
//! run lowered --target spirv {"vertex_buffers": [{"stride": 4, "attributes": [{"location": 0, "format": "uint16x2"}]}], "external_textures": [{"source": {"group": 0, "binding": 0}, "plane0": {"group": 0, "binding": 0}, "plane1": {"group": 1, "binding": 0}, "parameters": {"group": 1, "binding": 1}}]}
//! check: @slot(2, 0) var<storage, read> _vertices
