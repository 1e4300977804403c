//! case texture overloads
@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var cube: texture_cube<f32>;
@group(0) @binding(2) var ints: texture_2d<i32>;
@group(0) @binding(3) var s: sampler;
@group(0) @binding(4) var source: texture_storage_2d<r32uint, read>;
@group(0) @binding(5) var sink: texture_storage_2d<r32uint, write>;
fn f(uv: vec2f) {
  _ = textureSample(layers, s, uv);  //! error no-matching-overload: textureSample
  //! note: textureSample(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32|u32[, offset: vec2<i32>]) -> vec4<f32>
  _ = textureSample(cube, s, vec3f(), vec3i());  //! error no-matching-overload: texture_cube
  _ = textureSample(ints, s, uv);  //! error no-matching-overload: texture_2d<i32>
  _ = textureLoad(sink, vec2());  //! error no-matching-overload: write
  textureStore(source, vec2(), vec4());  //! error no-matching-overload: read
  textureStore(sink, vec2(), vec4f());  //! error no-matching-overload: vec4<f32>
  //! note: write 'vec4<u32>(...)'
}

//! case offsets and components
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
override channel: u32;
fn f(uv: vec2f, offset: vec2i) {
  _ = textureSample(t, s, uv, vec2(-8, 7));
  _ = textureSample(t, s, uv, offset);  //! error argument-not-const: the offset of 'textureSample'
  _ = textureSampleLevel(t, s, uv, 0, vec2(0, 8));  //! error argument-out-of-range: from -8 to 7, not 8
  _ = textureGather(channel, t, s, uv);  //! error argument-not-const: the component
  _ = textureGather(4, t, s, uv);  //! error argument-out-of-range: from 0 to 3, not 4
}

//! case invocation ids
enable subgroups;
fn f(x: f32, id: u32) {
  _ = subgroupShuffle(x, id) + subgroupBroadcast(x, 127);
  _ = subgroupBroadcast(x, id);  //! error argument-not-const: the id of 'subgroupBroadcast'
  _ = subgroupShuffle(x, -1);  //! error argument-out-of-range: from 0 to 127
  _ = subgroupShuffleXor(x, 128);  //! error argument-out-of-range: is 128
  _ = quadBroadcast(x, 4);  //! error argument-out-of-range: from 0 to 3
}

//! case a function of an extension
fn f() -> bool {
  return subgroupElect();  //! error extension-not-enabled: 'enable subgroups;'
}

//! case pointers
enable atomic_vec2u_min_max;
@group(0) @binding(0) var<storage, read_write> wide: atomic<vec2u>;
var<workgroup> counter: atomic<u32>;
var<workgroup> counters: array<atomic<u32>, 2>;
var<private> own: u32;
fn f() {
  atomicStoreMax(&wide, vec2(1, 2));
  let count: u32 = workgroupUniformLoad(&counter);
  _ = atomicLoad(&wide);  //! error no-matching-overload: atomicLoad
  atomicStoreMin(&counter, 1);  //! error no-matching-overload: atomicStoreMin
  atomicAdd(&counter, 1i);  //! error no-matching-overload: atomicAdd
  _ = workgroupUniformLoad(&counters);  //! error no-matching-overload: workgroupUniformLoad
  _ = workgroupUniformLoad(&own);  //! error no-matching-overload: private
  _ = arrayLength(&counters);  //! error no-matching-overload: arrayLength
}

//! case only the type of its argument makes a view too large
@group(0) @binding(0) var<storage> small: buffer<16>;
fn view(any_size: ptr<storage, buffer>) {
  _ = bufferView<vec4u>(any_size, 32);
  _ = bufferView<u32>(any_size, 4294967292u);
}
fn f() { view(&small); }
//! ok

//! case buffer views
struct Tail { head: vec4u, items: array<vec2u> }
@group(0) @binding(0) var<storage, read_write> any_size: buffer;
@group(0) @binding(1) var<uniform> small: buffer<32>;
fn f(n: u32) {
  let a: ptr<uniform, vec4u> = bufferView<vec4u>(&small, 16);
  let b: ptr<storage, Tail, read_write> = bufferArrayView<Tail>(&any_size, 16, 24);
  _ = bufferArrayView<array<u32>>(&small, 32, n);
  _ = bufferView<bool>(&any_size, 0);  //! error invalid-buffer-view: is not host-shareable
  _ = bufferView<atomic<u32>>(&any_size, 0);  //! error invalid-buffer-view: atomic
  _ = bufferView<buffer<4>>(&any_size, 0);  //! error invalid-buffer-view: is a buffer
  _ = bufferArrayView<u32>(&any_size, 0, 4);  //! error invalid-buffer-view: is not runtime-sized
  _ = bufferView<u32>(&any_size, -4);  //! error invalid-buffer-view: negative
  _ = bufferView<vec4u>(&any_size, 8);  //! error invalid-buffer-view: not a multiple of 16
  _ = bufferView<vec4u>(&small, 32);  //! error invalid-buffer-view: needs 48 bytes
  _ = bufferView<mat4x4f>(&small, n);  //! error invalid-buffer-view: needs 64 bytes
  _ = bufferArrayView<Tail>(&any_size, n, 16);  //! error invalid-buffer-view: needs 24 bytes
  _ = bufferArrayView<Tail>(&any_size, n, 28);  //! error invalid-buffer-view: stride is 8
  _ = bufferArrayView<array<u32>>(&small, n, 36);  //! error invalid-buffer-view: needs 36 bytes
}
