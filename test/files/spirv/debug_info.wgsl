@fragment fn main(@location(0) x: f32) -> @location(0) f32 {
  let twice = x * 2;

    return sin(twice);
}
//! run spvasm {"debug_info":true,"file_name":"wave.wgsl"}
//! check: OpString "wave.wgsl"
//! check: OpSource Unknown 0 %1
//! check: let twice = x * 2;
//! check: OpLine %1 2 7
//! check: %twice = OpFMul
//! check: OpLine %1 4 5
//! check: Sin
//! run spvasm
//! check-not: OpLine
