//! The inputs of the kernels in `kernels/`.

use wavesim::Type::{F32, F64, I32, U32, U64};

use super::case::{Case, THREADS as N};
use super::data::{Data, buffer, word, words, zeros};

/// Each suite's name, which is also that of its source file, and its cases.
pub fn all(seed: u64) -> [(&'static str, Vec<Case>); 2] {
    [
        ("common", common(&mut Data::new(seed))),
        ("variants", variants(&mut Data::new(seed))),
    ]
}

/// Twelve trips of a grid-stride loop, the last one partial.
const LONG: usize = 12 * N - 37;

fn common(data: &mut Data) -> Vec<Case> {
    let (cell, each) = (&zeros(U32, 1), &zeros(U32, N));
    let percent = &words(&data.integers(N, 0..100));
    let small = &words(&data.integers(N, 0..1000));
    let long = &words(&data.integers(LONG, 0..1000));
    let floats = &data.quarters(F32, N, 1.0);
    let doubles = &data.quarters(F64, N, 1.0);
    let (sizes, keys) = (data.integers(N, 1..41), data.integers(N, 0..8));
    let empty_box = &buffer(I32, &[1 << 30, 1 << 30, 1 << 30, 0, 0, 0]);
    let points = &buffer(I32, &data.integers(3 * N, 0..99_999));
    let (pixels, indices) = (data.pixels(), data.indices());

    let mut cases = vec![
        Case::new("compact", "half", &[cell, each, percent, &word(50)]).any_order(1),
        Case::new("compact", "sparse", &[cell, each, percent, &word(3)]).any_order(1),
        Case::new("count_if", "half", &[cell, percent, &word(50)]),
        Case::new("sum_i32", "dense", &[cell, small]),
        Case::new("sum_f32", "dense", &[&zeros(F32, 1), floats]),
        Case::new("sum_f64", "dense", &[&zeros(F64, 1), doubles]),
        Case::new("allocate", "dense", &[cell, each, &words(&sizes)]).tickets(1, &[0; N], &sizes),
        Case::new("group_sum", "dense", &[cell, small]),
        Case::new("first_thread", "dense", &[cell, small]),
        Case::new("own_slot", "dense", &[each, small]),
        Case::new("bounding_box", "dense", &[empty_box, points]),
    ];
    for (input, coverage) in [("dense", 0.8), ("sparse", 0.15)] {
        let weights = &data.quarters(F32, 8 * N, coverage);
        let args = [
            &zeros(F32, 24),
            &zeros(F32, 48),
            weights,
            &word(8),
            &word(N),
        ];
        cases.push(Case::new("splat_gradients", input, &args));
    }
    cases.push(Case::new(
        "strided_sum",
        "12-trips",
        &[cell, long, &word(LONG), &word(N)],
    ));
    for kernel in ["histogram", "histogram_lds"] {
        cases.extend(
            pixels
                .iter()
                .map(|(input, v)| Case::new(kernel, input, &[each, &words(v)])),
        );
    }
    for kernel in ["scatter_add", "scatter_cas"] {
        for (input, index) in &indices {
            cases.push(Case::new(
                kernel,
                input,
                &[&zeros(F32, N), &words(index), floats],
            ));
        }
    }
    let buckets = Case::new("bucket_append", "8-buckets", &[each, each, &words(&keys)]);
    cases.push(Case::new("row_sums", "dense", &[each, small]));
    cases.push(buckets.tickets(1, &keys, &[1; N]));
    cases
}

fn variants(data: &mut Data) -> Vec<Case> {
    let (cell, each, wide) = (&zeros(U32, 1), &zeros(U32, N), &zeros(U64, 2 * N));
    let (sums, wide_sums) = (&zeros(F32, 2 * N), &zeros(F64, N));
    let maxima = &words(&[u32::MAX.into(); N]);
    let values = data.integers(N, 0..1000);
    let (small, half) = (&words(&values), &word(500));
    let sides: Vec<_> = values.iter().map(|&value| u64::from(value < 500)).collect();
    let long = &words(&data.integers(LONG, 0..1000));
    let lengths = &words(&data.integers(N, 0..9));
    let floats = &data.quarters(F32, N, 1.0);
    let sizes = data.integers(N, 1..41);
    let (pixels, indices) = (data.pixels(), data.indices());
    let allocation = [&zeros(U64, 1), &zeros(U64, N), &words(&sizes)];

    let mut cases = vec![
        Case::new("sum_u64", "dense", &[wide, small]),
        Case::new("sum_ordered", "dense", &[cell, small]),
        Case::new("max_f32", "dense", &[sums, floats]),
        Case::new("flag_union", "third", &[cell, small]),
        Case::new("vote_balance", "half", &[cell, small, half]),
        Case::new("allocate_u64", "dense", &allocation).tickets(1, &[0; N], &sizes),
        Case::new("queue_lds", "half", &[cell, each, small, half]).any_order(1),
        Case::new("dot_lds", "dense", &[sums, floats]),
        Case::new("sum_in_callee", "dense", &[cell, small]),
        Case::new("first_lane", "dense", &[cell, small]),
        Case::new("wave_leader", "dense", &[sums, floats]),
        Case::new("own_pair", "dense", &[wide, small]),
        Case::new("claim", "sorted", &[each, each, &words(&indices[0].1)]).any_order(1),
        Case::new("moments", "dense", &[wide_sums, cell, floats]),
        Case::new("value_range", "dense", &[&words(&[1 << 30, 0]), small]),
        Case::new(
            "count_in_loop",
            "12-trips",
            &[cell, long, &word(LONG), &word(N)],
        ),
        Case::new("ragged_max", "0-8-trips", &[cell, long, lengths]),
        Case::new("tile_rows", "16x16", &[each, small]).tiled(),
        Case::new("channel_sums", "dense", &[sums, floats]),
        Case::new("column_sums", "3-wide", &[each, small, &word(3)]),
        Case::new("column_sums", "100-wide", &[each, small, &word(100)]),
        Case::new("segment_min", "24-long", &[maxima, small, &word(24)]),
        Case::new("partition", "half", &[cell, cell, each, small, half])
            .tickets(2, &sides, &[1; N]),
    ];
    let clusters = [
        ("5-clusters", data.integers(N, 0..5)),
        indices[0].clone(),
        pixels[2].clone(),
    ];
    for (input, cluster) in &clusters {
        cases.push(Case::new(
            "centroids",
            input,
            &[sums, each, &words(cluster), floats],
        ));
    }
    for (input, label) in [&clusters[0]].into_iter().chain(&pixels) {
        cases.push(Case::new("label_counts", input, &[each, &words(label)]));
    }
    for (input, label) in [&clusters[0], &pixels[1]] {
        cases.push(Case::new(
            "scatter_f64",
            input,
            &[wide_sums, &words(label), floats],
        ));
    }
    for (input, node) in indices.iter().chain([&pixels[1]]) {
        let args = [each, each, &words(node), &words(&sizes)];
        cases.push(Case::new("edge_offsets", input, &args).tickets(1, node, &sizes));
    }
    for (input, bytes) in &pixels {
        let spread: Vec<_> = bytes
            .iter()
            .map(|byte| (byte * 0x0101_0101) ^ 0x0055_aaff)
            .collect();
        cases.push(Case::new("byte_histogram", input, &[each, &words(&spread)]));
    }
    for (kernel, out) in [
        ("scatter_f64", wide_sums),
        ("cas_max_f32", sums),
        ("cas_reloading", sums),
    ] {
        for (input, index) in &indices {
            cases.push(Case::new(kernel, input, &[out, &words(index), floats]));
        }
    }
    cases.push(Case::new("cas_sum_f64", "dense", &[wide_sums, floats]));
    cases.push(Case::new("cas_min_early_exit", "dense", &[maxima, small]));
    cases
}
