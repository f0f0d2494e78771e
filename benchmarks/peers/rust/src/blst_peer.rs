//! blst has one scalar multiplication, in constant time, and no exponentiation in GT.

use std::ptr::null;

use blst::*;

use crate::{keep, message, next, verdict, Operations, Sample, MSM_POINTS, SAMPLES, TAG};

const FP_BYTES: usize = 48;
const SCALAR_BITS: usize = 255;

/// Points and elements of GT are arrays of base-field elements, in the order that pairsmith uses.
fn read<T: Default>(bytes: &[u8]) -> T {
    let mut value = T::default();
    for (i, chunk) in bytes.chunks(FP_BYTES).enumerate() {
        unsafe { blst_fp_from_bendian((&raw mut value).cast::<blst_fp>().add(i), chunk.as_ptr()) };
    }
    value
}

fn write<T>(value: &T) -> Vec<u8> {
    let mut bytes = vec![0; size_of::<T>()];
    for (i, chunk) in bytes.chunks_mut(FP_BYTES).enumerate() {
        unsafe { blst_bendian_from_fp(chunk.as_mut_ptr(), (value as *const T).cast::<blst_fp>().add(i)) };
    }
    bytes
}

unsafe fn finish(f: &blst_fp12) -> Vec<u8> {
    write(&f.final_exp())
}

unsafe fn powers(base: &blst_scalar) -> &'static [blst_scalar] {
    let times_base = |power: &blst_scalar| {
        let mut product = blst_scalar::default();
        blst_sk_mul_n_check(&mut product, power, base);
        Some(product)
    };
    keep(std::iter::successors(Some(base.clone()), times_base).take(MSM_POINTS))
}

macro_rules! group {
    ($ops:ident, $name:literal, $affine:ident, $scalars:ident, $point:ty, $from_affine:ident, $to_affine:ident,
     $add:ident, $double:ident, $mult:ident, $mult_generator:ident, $in_group:ident, $hash:ident, $encode:ident,
     $compress:ident, $uncompress:ident, $affine_in_group:ident, $scratch:ident, $pippenger:ident) => {{
        let name = |function| format!("{}_{function}", $name);
        let to_affine = |point: &$point| {
            let mut affine = Default::default();
            $to_affine(&mut affine, point);
            affine
        };
        let bytes: fn(&$point) -> Vec<u8> = |point| {
            let mut affine = Default::default();
            $to_affine(&mut affine, point);
            write(&affine)
        };
        let points = keep($affine.iter().map(|affine| {
            let mut point = <$point>::default();
            $from_affine(&mut point, affine);
            point
        }));
        $ops.add(&name("add"), move |out: &mut $point, i| $add(out, &points[i], &points[next(i)]), bytes);
        $ops.add(&name("double"), move |out: &mut $point, i| $double(out, &points[i]), bytes);
        for function in ["mul", "mul_vartime"] {
            let mul = move |out: &mut $point, i: usize| $mult(out, &points[i], $scalars[i].b.as_ptr(), SCALAR_BITS);
            $ops.add(&name(function), mul, bytes);
        }
        $ops.add(&name("mul_generator"), move |out: &mut $point, i| $mult_generator(out, &$scalars[i]), bytes);
        $ops.add(&name("in_subgroup"), move |out, i| *out = $in_group(&points[i]), verdict);
        for (function, hash) in [("hash", $hash as Hash<$point>), ("hash_nonuniform", $encode)] {
            let call =
                move |out: &mut $point, i| hash(out, message(i).as_ptr(), 32, TAG.as_ptr(), TAG.len(), null(), 0);
            $ops.add(&name(function), call, bytes);
        }

        let compressed = keep(points.iter().map(|point| {
            let mut encoded = [0; 2 * FP_BYTES];
            $compress(encoded.as_mut_ptr(), point);
            encoded
        }));
        let decode = move |out: &mut $point, i: usize| {
            let mut affine = Default::default();
            assert!($uncompress(&mut affine, compressed[i].as_ptr()) == BLST_ERROR::BLST_SUCCESS);
            assert!($affine_in_group(&affine));
            $from_affine(out, &affine);
        };
        $ops.add(&name("decode"), decode, bytes);

        let step = |point: &$point| {
            let mut sum = <$point>::default();
            $add(&mut sum, point, &points[1]);
            Some(sum)
        };
        let many = keep(std::iter::successors(Some(points[0]), step).take(MSM_POINTS).map(|point| to_affine(&point)));
        let (weights, mut scratch) = (powers(&$scalars[0]), vec![0u64; $scratch(MSM_POINTS) / 8]);
        let msm = move |out: &mut $point, _| {
            let (points, scalars) = ([many.as_ptr(), null()], [weights.as_ptr().cast::<u8>(), null()]);
            $pippenger(out, points.as_ptr(), MSM_POINTS, scalars.as_ptr(), SCALAR_BITS, scratch.as_mut_ptr())
        };
        $ops.add(&name("msm_1024_vartime"), msm, bytes);
    }};
}

type Hash<P> = unsafe extern "C" fn(*mut P, *const u8, usize, *const u8, usize, *const u8, usize);

pub unsafe fn operations(samples: &[Sample]) -> Operations {
    let mut ops = Operations::default();
    let p: &[blst_p1_affine] = keep(samples.iter().map(|sample| read(&sample.g1)));
    let q: &[blst_p2_affine] = keep(samples.iter().map(|sample| read(&sample.g2)));
    let scalars = keep(samples.iter().map(|sample| {
        let mut scalar = blst_scalar::default();
        blst_scalar_from_bendian(&mut scalar, sample.scalar.as_ptr());
        scalar
    }));
    let loops = keep((0..SAMPLES).map(|i| blst_fp12::miller_loop(&q[i], &p[i])));
    let gt = keep(loops.iter().map(blst_fp12::final_exp));

    ops.add("pairing", move |out, i| *out = blst_fp12::miller_loop(&q[i], &p[i]).final_exp(), write::<blst_fp12>);
    ops.add("miller_loop", move |out: &mut blst_fp12, i| blst_miller_loop(out, &q[i], &p[i]), |f| finish(f));
    ops.add("final_exp", move |out: &mut blst_fp12, i| blst_final_exp(out, &loops[i]), write);
    let product = move |out: &mut blst_fp12, _| {
        blst_miller_loop_n(out, [q.as_ptr(), null()].as_ptr(), [p.as_ptr(), null()].as_ptr(), SAMPLES);
        *out = out.final_exp();
    };
    ops.add("pairing_product_8", product, write);
    ops.add("gt_mul", move |out: &mut blst_fp12, i| blst_fp12_mul(out, &gt[i], &gt[next(i)]), write);
    ops.add("gt_in_subgroup", move |out, i| *out = blst_fp12_in_group(&gt[i]), verdict);

    group!(
        ops,
        "g1",
        p,
        scalars,
        blst_p1,
        blst_p1_from_affine,
        blst_p1_to_affine,
        blst_p1_add_or_double,
        blst_p1_double,
        blst_p1_mult,
        blst_sk_to_pk_in_g1,
        blst_p1_in_g1,
        blst_hash_to_g1,
        blst_encode_to_g1,
        blst_p1_compress,
        blst_p1_uncompress,
        blst_p1_affine_in_g1,
        blst_p1s_mult_pippenger_scratch_sizeof,
        blst_p1s_mult_pippenger
    );
    group!(
        ops,
        "g2",
        q,
        scalars,
        blst_p2,
        blst_p2_from_affine,
        blst_p2_to_affine,
        blst_p2_add_or_double,
        blst_p2_double,
        blst_p2_mult,
        blst_sk_to_pk_in_g2,
        blst_p2_in_g2,
        blst_hash_to_g2,
        blst_encode_to_g2,
        blst_p2_compress,
        blst_p2_uncompress,
        blst_p2_affine_in_g2,
        blst_p2s_mult_pippenger_scratch_sizeof,
        blst_p2s_mult_pippenger
    );
    ops
}
