//target=msl
//entry_point=main
//overrides=gain=2.5,7=4
//bindings.0.source.binding=1
//bindings.0.target.binding=4
//hidden_values.0.kind=buffer-size
//hidden_values.0.offset=8
override gain: f32;
@id(7) override size = 2u;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@group(0) @binding(1) var<uniform> scale: mat3x2f;
var<workgroup> tile: array<f32, size>;

@compute @workgroup_size(size)
fn main(@builtin(local_invocation_index) i: u32) {
  tile[i] = data[i] * gain;
  workgroupBarrier();
  data[i] = tile[size - 1 - i] * scale[i].x;
}
