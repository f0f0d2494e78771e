/* A benchmark for every public function that computes something. */
#include "../timer.h"

TIME_CALL(gt, pairing, SAMPLE(g1), SAMPLE(g2))
TIME_CALL(miller, miller_loop, SAMPLE(g1), SAMPLE(g2), 1)
TIME_CALL(gt, final_exp, SAMPLE(miller))
TIME_CALL(miller, miller_mul, SAMPLE(miller), NEXT_SAMPLE(miller))
TIME_VALUE(pairing_product_8, gt, API(pairing_product)(&out, shim_sample.g1, shim_sample.g2, SHIM_SAMPLES))
TIME_VERDICT(pairing_check_2, API(pairing_check)(shim_sample.g1, shim_sample.g2, 2))

OPERATION(time_g2_prepare)
{
    API(g2_prepared) *out = shim_allocate(sizeof *out);
    TIME(API(g2_prepare)(out, SAMPLE(g2)));
}

#define PREPARE API(g2_prepared) *lines = shim_prepare((shim_pairs){SHIM_SAMPLES, shim_sample.g1, shim_sample.g2})

TIME_AFTER(pairing_prepared, gt, PREPARE, API(pairing_prepared)(&out, SAMPLE(g1), &lines[i]))
TIME_AFTER(miller_loop_prepared, miller, PREPARE, API(miller_loop_prepared)(&out, SAMPLE(g1), &lines[i], 1))
TIME_AFTER(pairing_product_prepared_8, gt, PREPARE,
           API(pairing_product_prepared)(&out, shim_sample.g1, lines, SHIM_SAMPLES))

OPERATION(time_pairing_check_prepared_2)
{
    bool out = false;
    PREPARE;
    TIME(out = API(pairing_check_prepared)(shim_sample.g1, lines, 2));
}

enum { SHIM_MSM_POINTS = 1024 };

/* Point j is sample 0 plus j times sample 1, and scalar j is sample 0 to the power j + 1. */
#define TIME_MSM(group)                                                                               \
    OPERATION(time_##group##_msm_1024_vartime)                                                        \
    {                                                                                                 \
        size_t n = SHIM_MSM_POINTS, scratch_len = API(group##_msm_scratch_bytes)(n);                  \
        void *scratch = shim_allocate(scratch_len);                                                   \
        API(group) out = shim_sample.group[0];                                                        \
        API(group) *points = shim_allocate(n * sizeof out);                                           \
        API(group##_affine) *affine = shim_allocate(n * sizeof *affine);                              \
        API(scalar) *scalars = shim_allocate(n * sizeof *scalars);                                    \
        points[0] = shim_sample.group[0];                                                             \
        scalars[0] = shim_sample.scalar[0];                                                           \
        for (size_t j = 1; j < n; j++) {                                                              \
            API(group##_add)(&points[j], &points[j - 1], &shim_sample.group[1]);                      \
            API(scalar_mul)(&scalars[j], &scalars[j - 1], &scalars[0]);                               \
        }                                                                                             \
        API(group##_to_affine)(affine, points, n);                                                    \
        TIME(MUST_SUCCEED(API(group##_msm_vartime)(&out, affine, scalars, n, scratch, scratch_len))); \
        give_##group(call, &out);                                                                     \
    }

static const uint8_t shim_tag[] = "PAIRSMITH-BENCH";
#define TAG shim_tag, sizeof shim_tag - 1
#define TIME_HASH(type, function, ...) \
    TIME_VALUE(type##_##function, type, MUST_SUCCEED(API(type##_##function)(&out, __VA_ARGS__, TAG)))

#define COORDINATE(GROUP) MACRO(GROUP##_COORDINATE_BYTES)
#define WRITE_COORDINATES(group, GROUP, to) \
    shim_require(call, API(group##_to_coordinates)(to, to + COORDINATE(GROUP), SAMPLE(group)), "a sample is infinity")

/* A map's input is one or two field elements, which a sample's coordinates also supply. */
#define TIME_FROM_COORDINATES(group, GROUP, function, last_argument)                                   \
    TIME_READER(group##_##function, group, 2 * COORDINATE(GROUP), WRITE_COORDINATES(group, GROUP, in), \
                API(group##_##function)(&out, in, last_argument))

#define TIME_GROUP(group, GROUP)                                                                                       \
    TIME_CALL(group, group##_add, SAMPLE(group), NEXT_SAMPLE(group))                                                   \
    TIME_CALL(group, group##_sub, SAMPLE(group), NEXT_SAMPLE(group))                                                   \
    TIME_CALL(group, group##_double, SAMPLE(group))                                                                    \
    TIME_CALL(group, group##_neg, SAMPLE(group))                                                                       \
    TIME_CALL(group, group##_select, i & 1, SAMPLE(group), NEXT_SAMPLE(group))                                         \
    TIME_VERDICT(group##_equal, API(group##_equal)(SAMPLE(group), NEXT_SAMPLE(group)))                                 \
    TIME_VERDICT(group##_is_identity, API(group##_is_identity)(SAMPLE(group)))                                         \
    TIME_CALL(group, group##_mul, SAMPLE(group), SAMPLE(scalar))                                                       \
    TIME_CALL(group, group##_mul_vartime, SAMPLE(group), SAMPLE(scalar))                                               \
    TIME_CALL(group, group##_mul_generator, SAMPLE(scalar))                                                            \
    TIME_AFTER(group##_mul_on_curve, group, uint8_t n[MACRO(SCALAR_BYTES)];                                            \
               API(scalar_encode)(n, shim_sample.scalar), API(group##_mul_on_curve)(&out, SAMPLE(group), n, sizeof n)) \
    TIME_MSM(group)                                                                                                    \
    TIME_VERDICT(group##_in_subgroup, API(group##_in_subgroup)(SAMPLE(group)))                                         \
    TIME_CALL(group, group##_clear_cofactor, SAMPLE(group))                                                            \
    TIME_HASH(group, hash, MESSAGE)                                                                                    \
    TIME_HASH(group, hash_prefixed, MESSAGE, MESSAGE)                                                                  \
    TIME_HASH(group, hash_nonuniform, MESSAGE)                                                                         \
    TIME_FROM_COORDINATES(group, GROUP, map, MACRO(GROUP##_MAP_BYTES))                                                 \
    TIME_ENCODER(group, encode, MACRO(GROUP##_BYTES))                                                                  \
    TIME_ENCODER(group, encode_uncompressed, MACRO(GROUP##_UNCOMPRESSED_BYTES))                                        \
    TIME_DECODER(group##_decode, group, encode, decode, MACRO(GROUP##_BYTES))                                          \
    TIME_DECODER(group##_decode_on_curve, group, encode, decode_on_curve, MACRO(GROUP##_BYTES))                        \
    TIME_DECODER(group##_decode_uncompressed, group, encode_uncompressed, decode, MACRO(GROUP##_UNCOMPRESSED_BYTES))   \
    TIME_BYTES(group##_to_coordinates, 2 * COORDINATE(GROUP), WRITE_COORDINATES(group, GROUP, out))                    \
    TIME_FROM_COORDINATES(group, GROUP, from_coordinates, in + COORDINATE(GROUP))                                      \
    TIME_FROM_COORDINATES(group, GROUP, from_coordinates_on_curve, in + COORDINATE(GROUP))                             \
    TIME_AFTER(group##_from_affine, group, API(group##_affine) a;                                                      \
               API(group##_to_affine)(&a, &out, 1), API(group##_from_affine)(&out, &a, 1))                             \
    OPERATION(time_##group##_to_affine)                                                                                \
    {                                                                                                                  \
        API(group##_affine) out;                                                                                       \
        TIME(API(group##_to_affine)(&out, SAMPLE(group), 1));                                                          \
    }

TIME_GROUP(g1, G1)
TIME_GROUP(g2, G2)

TIME_CALL(gt, gt_mul, SAMPLE(gt), NEXT_SAMPLE(gt))
TIME_CALL(gt, gt_sqr, SAMPLE(gt))
TIME_CALL(gt, gt_inv, SAMPLE(gt))
TIME_VERDICT(gt_equal, API(gt_equal)(SAMPLE(gt), NEXT_SAMPLE(gt)))
TIME_VERDICT(gt_is_one, API(gt_is_one)(SAMPLE(gt)))
TIME_CALL(gt, gt_pow, SAMPLE(gt), SAMPLE(scalar))
TIME_CALL(gt, gt_pow_vartime, SAMPLE(gt), SAMPLE(scalar))
TIME_CALL(gt, gt_pow_cyclotomic, SAMPLE(gt), SAMPLE(scalar))
TIME_VERDICT(gt_in_subgroup, API(gt_in_subgroup)(SAMPLE(gt)))
TIME_ENCODER(gt, encode, MACRO(GT_BYTES))
TIME_DECODER(gt_decode, gt, encode, decode, MACRO(GT_BYTES))
TIME_DECODER(gt_decode_cyclotomic, gt, encode, decode_cyclotomic, MACRO(GT_BYTES))
#if HAS_gt_encode_compressed
TIME_ENCODER(gt, encode_compressed, MACRO(GT_COMPRESSED_BYTES))
TIME_DECODER(gt_decode_compressed, gt, encode_compressed, decode, MACRO(GT_COMPRESSED_BYTES))
#endif
#if HAS_gt_encode_trace
TIME_ENCODER(gt, encode_trace, MACRO(GT_TRACE_BYTES))
#endif

TIME_CALL(scalar, scalar_add, SAMPLE(scalar), NEXT_SAMPLE(scalar))
TIME_CALL(scalar, scalar_sub, SAMPLE(scalar), NEXT_SAMPLE(scalar))
TIME_CALL(scalar, scalar_neg, SAMPLE(scalar))
TIME_CALL(scalar, scalar_mul, SAMPLE(scalar), NEXT_SAMPLE(scalar))
TIME_CALL(scalar, scalar_inv, SAMPLE(scalar))
TIME_CALL(scalar, scalar_from_u64, i)
TIME_CALL(scalar, scalar_reduce, MESSAGE)
TIME_VERDICT(scalar_equal, API(scalar_equal)(SAMPLE(scalar), NEXT_SAMPLE(scalar)))
TIME_VERDICT(scalar_is_zero, API(scalar_is_zero)(SAMPLE(scalar)))
TIME_ENCODER(scalar, encode, MACRO(SCALAR_BYTES))
TIME_DECODER(scalar_decode, scalar, encode, decode, MACRO(SCALAR_BYTES))
TIME_HASH(scalar, hash, MESSAGE)
TIME_BYTES(expand_message, 128, MUST_SUCCEED(API(expand_message)(out, sizeof out, MESSAGE, TAG)))
