// Buffers with no type, and views of them.
struct Header { count: u32, scale: vec2f }
@group(0) @binding(0) var<uniform> header: buffer<32>;
@group(0) @binding(1) var<storage, read_write> bytes: buffer;
var<workgroup> scratch: buffer<64>;

@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) me: u32) {
  let first = *bufferView<Header>(&header, 16);
  let words = bufferArrayView<array<u32>>(&bytes, first.count, 64);
  *bufferView<vec2f>(&scratch, me * 8) = first.scale;
  words[me] = bufferLength(&bytes) + *bufferView<u32>(&scratch, 4);
}
