//! mcl. The crate wraps only part of the C interface that it links, so the rest is declared here.

use mcl_rust::*;

use crate::{keep, message, next, verdict, Operations, Sample, MSM_POINTS, SAMPLES, TAG};

const MAP_OF_RFC_9380: i32 = 5;

extern "C" {
    fn mclBn_setMapToMode(mode: i32) -> i32;
    fn mclBn_millerLoopVec(out: *mut GT, p: *const G1, q: *const G2, n: usize);
    fn mclBnFp_setBigEndianMod(out: *mut Fp, bytes: *const u8, len: usize) -> i32;
    fn mclBnFr_setBigEndianMod(out: *mut Fr, bytes: *const u8, len: usize) -> i32;
    fn mclBnGT_isValid(a: *const GT) -> i32;
    fn mclBnG1_mulCT(out: *mut G1, a: *const G1, s: *const Fr);
    fn mclBnG2_mulCT(out: *mut G2, a: *const G2, s: *const Fr);
    fn mclBnG1_isValidOrder(a: *const G1) -> i32;
    fn mclBnG2_isValidOrder(a: *const G2) -> i32;
    fn mclBnG1_hashAndMapToWithDst(out: *mut G1, msg: *const u8, len: usize, tag: *const u8, tag_len: usize) -> i32;
    fn mclBnG2_hashAndMapToWithDst(out: *mut G2, msg: *const u8, len: usize, tag: *const u8, tag_len: usize) -> i32;
}

/// A point is an array of base-field elements: x, y, and then z, which is set to 1.
unsafe fn read<T: Default>(bytes: &[u8]) -> T {
    let mut point = T::default();
    let coefficients = (&raw mut point).cast::<Fp>();
    let chunks = bytes.chunks(get_fp_serialized_size() as usize);
    (*coefficients.add(chunks.len())).set_int(1);
    for (i, chunk) in chunks.enumerate() {
        mclBnFp_setBigEndianMod(coefficients.add(i), chunk.as_ptr(), chunk.len());
    }
    point
}

fn write<T>(value: &T, count: usize) -> Vec<u8> {
    let coefficients = unsafe { std::slice::from_raw_parts((value as *const T).cast::<Fp>(), count) };
    coefficients.iter().flat_map(|coefficient| coefficient.serialize().into_iter().rev()).collect()
}

fn write_gt(value: &GT) -> Vec<u8> {
    write(value, 12)
}

fn finish(f: &GT) -> GT {
    let mut value = GT::default();
    final_exp(&mut value, f);
    value
}

macro_rules! group {
    ($ops:ident, $name:literal, $points:ident, $scalars:ident, $point:ty, $degree:literal, $standard_hash:ident,
     $mul_ct:ident, $in_group:ident, $hash:ident) => {{
        let name = |function| format!("{}_{function}", $name);
        let normalize = |point: &$point| {
            let mut affine = <$point>::default();
            <$point>::normalize(&mut affine, point);
            affine
        };
        let bytes: fn(&$point) -> Vec<u8> = |point| {
            let mut affine = <$point>::default();
            <$point>::normalize(&mut affine, point);
            write(&affine, 2 * $degree)
        };
        $ops.add(&name("mul"), move |out: &mut $point, i| $mul_ct(out, &$points[i], &$scalars[i]), bytes);
        $ops.add(&name("mul_vartime"), move |out, i| <$point>::mul(out, &$points[i], &$scalars[i]), bytes);
        $ops.add(&name("in_subgroup"), move |out, i| *out = $in_group(&$points[i]) == 1, verdict);
        let hash = move |out: &mut $point, i| match $standard_hash {
            true => assert!($hash(out, message(i).as_ptr(), 32, TAG.as_ptr(), TAG.len()) == 0),
            false => assert!(out.set_hash_of(&message(i))),
        };
        $ops.add(&name("hash"), hash, bytes);

        let sums = std::iter::successors(Some($points[0].clone()), |point| Some(point + &$points[1]));
        let many = keep(sums.take(MSM_POINTS).map(|point| normalize(&point)));
        let powers = std::iter::successors(Some($scalars[0].clone()), |power| Some(power * &$scalars[0]));
        let weights = keep(powers.take(MSM_POINTS));
        $ops.add(&name("msm_1024_vartime"), move |out, _| <$point>::mul_vec(out, many, weights), bytes);
    }};
}

pub unsafe fn operations(curve: &str, samples: &[Sample]) -> Operations {
    assert!(init(match curve {
        "bls12_381" => CurveType::BLS12_381,
        "bls12_377" => CurveType::BLS12_377,
        _ => CurveType::SNARK,
    }));
    let standard_hash = curve == "bls12_381" && mclBn_setMapToMode(MAP_OF_RFC_9380) == 0;
    let mut ops = Operations::default();
    let p: &[G1] = keep(samples.iter().map(|sample| read(&sample.g1)));
    let q: &[G2] = keep(samples.iter().map(|sample| read(&sample.g2)));
    let scalars = keep(samples.iter().map(|sample| {
        let mut scalar = Fr::default();
        mclBnFr_setBigEndianMod(&mut scalar, sample.scalar.as_ptr(), sample.scalar.len());
        scalar
    }));
    let loops = keep((0..SAMPLES).map(|i| {
        let mut f = GT::default();
        miller_loop(&mut f, &p[i], &q[i]);
        f
    }));
    let gt = keep(loops.iter().map(finish));

    ops.add("pairing", move |out, i| pairing(out, &p[i], &q[i]), write_gt);
    ops.add("miller_loop", move |out, i| miller_loop(out, &p[i], &q[i]), |f| write_gt(&finish(f)));
    ops.add("final_exp", move |out, i| final_exp(out, &loops[i]), write_gt);
    let product = move |out: &mut GT, _| {
        mclBn_millerLoopVec(out, p.as_ptr(), q.as_ptr(), SAMPLES);
        *out = finish(out);
    };
    ops.add("pairing_product_8", product, write_gt);
    ops.add("gt_mul", move |out, i| GT::mul(out, &gt[i], &gt[next(i)]), write_gt);
    ops.add("gt_pow_vartime", move |out, i| GT::pow(out, &gt[i], &scalars[i]), write_gt);
    ops.add("gt_in_subgroup", move |out, i| *out = mclBnGT_isValid(&gt[i]) == 1, verdict);

    group!(
        ops,
        "g1",
        p,
        scalars,
        G1,
        1,
        standard_hash,
        mclBnG1_mulCT,
        mclBnG1_isValidOrder,
        mclBnG1_hashAndMapToWithDst
    );
    group!(
        ops,
        "g2",
        q,
        scalars,
        G2,
        2,
        standard_hash,
        mclBnG2_mulCT,
        mclBnG2_isValidOrder,
        mclBnG2_hashAndMapToWithDst
    );
    ops
}
