# SPDX-License-Identifier: Apache-2.0
"""The sizes and data of each kernel of tools/kernels, as in a model of 1 to 8 billion weights.

Each buffer is exactly as long as its kernel needs, and each index in the data is in range. A loop's
trip count follows from the uniforms alone, and is the same in a rehearsal.
"""

import random
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

PERIOD = 1021  # A prime, so that no two nearby rows of a tensor are alike.


@dataclass(frozen=True)
class Data:
    """`count` array elements, which repeat what `make` gives for a format of `struct`."""

    count: int
    make: Callable[[random.Random, str], bytes]


@dataclass(frozen=True)
class Workload:
    workgroups: tuple[int, int]
    uniforms: dict[str, float]  # The other members are zero. Overrides keep their defaults.
    buffers: dict[str, Data]
    # A race in the source makes a GPU's results vary. Lavapipe's do not, and are still compared.
    has_race: bool = False


def pack(code: str, values: Sequence[float]) -> bytes:
    return struct.pack(f"<{len(values)}{code}", *values)


def noise(count: int, low: float = -1, high: float = 1, code: str | None = None) -> Data:
    return Data(count, lambda source, own: pack(
        code or own, [source.uniform(low, high) for _ in range(PERIOD)]))


def weights(count: int) -> Data:
    return noise(count, -0.05, 0.05)


def gains(count: int) -> Data:
    """Floats, also where the kernel reads them as words."""
    return noise(count, 0.5, 1.5, "f")


def repeated(count: int, *values: float) -> Data:
    return Data(count, lambda _, code: pack(code, values))


def zeros(count: int) -> Data:
    return repeated(count, *[0] * PERIOD)


def bits(count: int) -> Data:
    return Data(count, lambda source, _: source.randbytes(4 * PERIOD))


def indices(count: int, limit: int) -> Data:
    return Data(count, lambda source, code: pack(
        code, [source.randrange(limit) for _ in range(count)]))


def quantized(count: int) -> Data:
    """`count` weights as Q4_K: 256 to a block of two f16 factors and 140 bytes of packed fields."""
    return Data(count // 256, lambda source, _: b"".join(
        pack("e", [source.uniform(1e-4, 2e-4), source.uniform(1e-3, 2e-3)]) + source.randbytes(140)
        for _ in range(29)))


def angles(count: int, cosines: str, sines: str) -> dict[str, Data]:
    """True rotations, so that values stay bounded when a kernel works in place."""
    return {cosines: repeated(count, 0.8, 0.6, 0.28), sines: repeated(count, 0.6, -0.8, 0.96)}


def heads(count: int, kv_count: int, size: int) -> dict[str, float]:
    return {"num_heads": count, "num_kv_heads": kv_count, "head_dim": size, "scale": size ** -0.5,
            "is_causal": 1}


def attention(workgroups: int, count: int, kv_count: int, size: int, queries: int, keys: int,
              **more: float) -> Workload:
    pages = keys // 16
    return Workload(
        (workgroups, 1),
        {**heads(count, kv_count, size), "start_pos": keys - queries, "page_size": 16, **more},
        {"Q": noise(queries * count * size), "K": noise(keys * kv_count * size),
         "V": noise(keys * kv_count * size), "output": zeros(queries * count * size),
         "kv_len_buffer": repeated(1, keys),
         "page_table": repeated(pages, *(5 * page % pages for page in range(pages)))})


def attention_with_bases(keys: int = 256, bases: int = 64, row: int = 8 * 128) -> Workload:
    records = [field for key in range(keys) for field in (7 * key % bases, key, key)]
    return Workload(
        (32, 1), {**heads(32, 8, 128), "kv_len": keys, "seq_len": 1, "start_pos": keys - 1},
        {"Q": noise(32 * 128), "T_basis_k": noise(bases * row), "T_basis_v": noise(bases * row),
         "P_delta_k": bits(keys * row // 4), "P_delta_v": bits(keys * row // 4),
         "I_flat": repeated(3 * keys, *records), **angles(keys * 64, "rope_cos", "rope_sin"),
         "output": zeros(32 * 128)})


def tiered_attention(cold: int = 192, hot: int = 64, row: int = 8 * 128) -> Workload:
    return Workload(
        (32, 1), {**heads(32, 8, 128), "cold_len": cold, "hot_len": hot, "seq_len": 1,
                  "start_pos": cold + hot - 1, "hot_window": hot, "hot_start": cold,
                  "packed_stride": 16},
        {"Q": noise(32 * 128), "K_hot": noise(hot * row), "V_hot": noise(hot * row),
         "K_cold": bits(cold * row // 8), "V_cold": bits(cold * row // 8),
         "scales_k": noise(cold * 8, 0.5, 1), "scales_v": noise(cold * 8, 0.5, 1),
         "output": zeros(32 * 128), "rotation_matrix": weights(128 * 128),
         "codebook_centroids": noise(16)})


def group_norm(channels: int = 320, side: int = 64) -> Workload:
    count = channels * side * side
    return Workload(
        (32, 1), {"channels": channels, "height": side, "width": side, "num_groups": 32,
                  "eps": 1e-5},
        {"input": noise(count), "weight": gains(channels), "grad_output": noise(count),
         "grad_input": zeros(count)})


def feed_forward(batch: int, hidden: int = 1152, inner: int = 6912) -> Workload:
    return Workload(
        (inner, batch), {"M": batch, "hidden_size": hidden, "intermediate_size": inner, "alpha": 1},
        {"input": noise(batch * hidden), "W_gate": weights(hidden * inner),
         "W_up": weights(hidden * inner), "output": zeros(batch * inner)})


def quantized_feed_forward(batch: int, hidden: int = 2048, inner: int = 8192) -> Workload:
    return Workload(
        (inner // 32, batch), {"M": batch, "hidden_size": hidden, "intermediate_size": inner,
                               "alpha": 1, "num_blocks_per_row": hidden // 256},
        {"input": noise(batch * hidden), "W_gate_q4k": quantized(hidden * inner),
         "W_up_q4k": quantized(hidden * inner), "output": zeros(batch * inner)})


def product(m: int, n: int, k: int, **more: float) -> dict[str, float]:
    return {"M": m, "N": n, "K": k, "alpha": 1, **more}


def rms_norm(tokens: int, size: int, has_race: bool = False) -> Workload:
    count = tokens * size
    return Workload(
        (tokens, 1), {"size": size, "num_tokens": tokens, "eps": 1e-4, "has_residual": 1,
                      "token_stride": tokens, "output_scale": 1},
        {"input": noise(count), "weight": gains(size), "output": zeros(count),
         "residual": noise(count), "residual_sum_output": zeros(2)}, has_race)


def rotary_embedding(tokens: int = 2048) -> Workload:
    return Workload(
        (tokens * 40 * 64 // 256, 1), {"seq_len": tokens, "num_q_heads": 32, "num_kv_heads": 8,
                                       "head_dim": 128, "rotary_dim": 128, "pair_span_dim": 128},
        {"q_input": noise(tokens * 32 * 128), "k_input": noise(tokens * 8 * 128),
         **angles(tokens * 64, "freqs_cos", "freqs_sin")})


def scatter_add(tokens: int = 1024, hidden: int = 2048, experts: int = 8) -> Workload:
    return Workload(
        (tokens * hidden // 256, 1),
        {"num_tokens": tokens, "hidden_size": hidden, "top_k": 4, "num_experts": experts},
        {"expert_outputs": noise(experts * tokens * hidden),
         "indices": indices(tokens * 4, experts), "weights": noise(tokens * 4, 0, 0.5),
         "output": noise(tokens * hidden)})


def split_projections(tokens: int = 512, q: int = 32 * 128, kv: int = 8 * 128) -> Workload:
    rows = tokens * (32 + 8)
    return Workload(
        (rows + tokens * kv // 256, 1),
        {"num_tokens": tokens, "q_size": q, "k_size": kv, "v_size": kv, "num_heads": 32,
         "num_kv_heads": 8, "head_dim": 128, "qk_rows": rows, "total_v": tokens * kv,
         "rotary_dim": 128, "eps": 1e-6},
        {"fused_qkv": noise(tokens * (q + 2 * kv)), "q_weight": gains(128), "k_weight": gains(128),
         **angles(tokens * 64, "freqs_cos", "freqs_sin"), "q_output": zeros(tokens * q),
         "k_output": zeros(tokens * kv), "v_output": zeros(tokens * kv)})


PAGED_ATTENTION = attention(32, 32, 8, 128, 1, 256, kv_len=256, seq_len=1, kv_layout=2)

# By the name of the file and, unless that is `main`, of the entry point.
WORKLOADS = {
    "groupnorm_backward": group_norm(),
    "matmul_transpose_a": Workload(
        (64, 64), product(1024, 1024, 512),
        {"A": noise(512 * 1024), "B": noise(512 * 1024), "C": zeros(1024 * 1024)}),
    "attention_bdpa_decode_f16": attention_with_bases(),
    "attention_decode.attention_decode": attention(32, 32, 8, 64, 1, 2048, seq_len=2048,
                                                   query_len=1),
    "attention_decode_paged_f16": PAGED_ATTENTION,
    "attention_decode_paged_f16kv": PAGED_ATTENTION,
    "attention_decode_tiered_turboquant_f16kv": tiered_attention(),
    "attention_head512_f16": attention(8 * 8, 8, 2, 512, 128, 128, seq_len=128, query_len=128),
    "attention_streaming_f16kv": attention(8 * 128, 8, 4, 128, 128, 128, seq_len=128,
                                           query_len=128),
    "dequant_f16_rowwise": Workload(
        (2048 * 8, 1), {"num_blocks": 2048 * 8, "blocks_per_row": 8, "K": 2048, "rows": 2048},
        {"quantized": quantized(2048 * 2048), "output": zeros(2048 * 2048)}),
    "fused_ffn_f16": feed_forward(1),
    "fused_ffn_f16.main_batched": feed_forward(8),
    "fused_ffn_q4k": quantized_feed_forward(1),
    "fused_ffn_q4k.main_batched": quantized_feed_forward(16),
    "fused_matmul_q4_f16a.main_f16a": Workload(
        (2048, 1), product(1, 2048, 8192, num_blocks_per_row=32),
        {"A": noise(8192), "B_q4k": quantized(2048 * 8192), "C_f16": zeros(2048)}),
    "fused_rmsnorm_q4_widetile": Workload(
        (2048 // 256, 128 // 4), product(128, 2048, 2048, num_blocks_per_row=8, eps=1e-6),
        {"A": noise(128 * 2048), "B_q4k": quantized(2048 * 2048), "C": zeros(128 * 2048),
         "norm_weight": gains(2048)}),
    "gather_f16_vec4.gather_vec4": Workload(
        (4096 * 2048 // 256, 1), {"num_tokens": 4096, "hidden_size": 2048, "vocab_size": 8192},
        {"indices": indices(4096, 8192), "embeddings": noise(8192 * 2048),
         "output": zeros(4096 * 2048)}),
    "matmul_gemv_f16a": Workload(
        (14336, 1), product(1, 14336, 2048, transpose_b=1),
        {"A": noise(2048), "B": weights(14336 * 2048), "C": zeros(14336)}),
    "rmsnorm_f16": rms_norm(2048, 2048),
    # It overwrites the row's maximum with no barrier after the other invocations read it.
    "rmsnorm_f16.rmsnorm_small_f16": rms_norm(16384, 256, has_race=True),
    "rope_qk": rotary_embedding(),
    "scatter_add": scatter_add(),
    "scatter_add.scatter_add_accumulate": scatter_add(),
    "split_qkv_rmsnorm_rope_qk": split_projections(),
}
