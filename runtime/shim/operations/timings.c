/* Benchmarks. The operation time_NAME takes a count, makes that many calls while rotating over the samples, and gives
 * the thread's CPU time in nanoseconds and then the last result, so that a caller can compare it with a peer's. */
#include <time.h>

enum { SHIM_SAMPLES = 8, SHIM_MSM_POINTS = 1024, SHIM_MESSAGE_BYTES = 32 };

static struct {
    API(g1) g1[SHIM_SAMPLES];
    API(g2) g2[SHIM_SAMPLES];
    API(gt) gt[SHIM_SAMPLES];
    API(miller) miller[SHIM_SAMPLES];
#if HAS_scalar_decode
    API(
    scalar) scalar[SHIM_SAMPLES];
#endif
} shim_sample;

/* Takes a scalar and a point of each group for every sample. */
OPERATION(time_setup)
{
    for (size_t i = 0; i < SHIM_SAMPLES; i++) {
#if HAS_scalar_decode
        take_scalar(call, &shim_sample.scalar[i]);
#else
        take_bytes(call);
#endif
        take_g1(call, &shim_sample.g1[i]);
        take_g2(call, &shim_sample.g2[i]);
        API(miller_loop)(&shim_sample.miller[i], &shim_sample.g1[i], &shim_sample.g2[i], 1);
        API(final_exp)(&shim_sample.gt[i], &shim_sample.miller[i]);
    }
}

SHIM_HELPER uint64_t shim_thread_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* The barrier makes the compiler compute `out` on every turn. */
#define TIME(statement)                                                        \
    do {                                                                       \
        uint64_t count = take_number(call), start = shim_thread_nanoseconds(); \
        for (uint64_t turn = 0; turn < count; turn++) {                        \
            size_t i = turn % SHIM_SAMPLES;                                    \
            statement;                                                         \
            __asm__ volatile("" : : "r"(&out), "r"(i) : "memory");             \
        }                                                                      \
        give_number(call, shim_thread_nanoseconds() - start);                  \
    } while (0)

#define SAMPLE(type) (&shim_sample.type[i])
#define NEXT_SAMPLE(type) (&shim_sample.type[(i + 1) % SHIM_SAMPLES])

#define TIME_VALUE(name, type, statement) \
    OPERATION(time_##name)                \
    {                                     \
        API(type) out;                    \
        memset(&out, 0, sizeof out);      \
        TIME(statement);                  \
        give_##type(call, &out);          \
    }

#define TIME_CALL(type, function, ...) TIME_VALUE(function, type, API(function)(&out, __VA_ARGS__))

#define TIME_VERDICT(name, verdict) \
    OPERATION(time_##name)          \
    {                               \
        bool out = false;           \
        TIME(out = verdict);        \
        give_number(call, out);     \
    }

#define MUST_SUCCEED(status) shim_require(call, (status) == MACRO(OK), "a call that was being timed failed")

TIME_CALL(gt, pairing, SAMPLE(g1), SAMPLE(g2))
TIME_CALL(miller, miller_loop, SAMPLE(g1), SAMPLE(g2), 1)
TIME_CALL(gt, final_exp, SAMPLE(miller))
TIME_CALL(miller, miller_mul, SAMPLE(miller), NEXT_SAMPLE(miller))
TIME_VALUE(pairing_product_8, gt, API(pairing_product)(&out, shim_sample.g1, shim_sample.g2, SHIM_SAMPLES))
TIME_VERDICT(pairing_check_2, API(pairing_check)(shim_sample.g1, shim_sample.g2, 2))

#if HAS_g2_prepare
#define TIME_PREPARED(name, type, n, statement)                                                     \
    OPERATION(time_##name)                                                                          \
    {                                                                                               \
        API(g2_prepared) *prepared = shim_prepare((shim_pairs){n, shim_sample.g1, shim_sample.g2}); \
        API(type) out;                                                                              \
        memset(&out, 0, sizeof out);                                                                \
        TIME(statement);                                                                            \
        give_##type(call, &out);                                                                    \
    }

OPERATION(time_g2_prepare)
{
    API(
    g2_prepared) *out = shim_allocate(sizeof *out);
    TIME(API(g2_prepare)(out, SAMPLE(g2)));
}

TIME_PREPARED(pairing_prepared, gt, SHIM_SAMPLES, API( pairing_prepared)(&out, SAMPLE(g1), &prepared[i]))
TIME_PREPARED(miller_loop_prepared, miller, SHIM_SAMPLES, API( miller_loop_prepared)(&out, SAMPLE(g1), &prepared[i], 1))
TIME_PREPARED(pairing_product_8_prepared, gt, SHIM_SAMPLES,
              API(
              pairing_product_prepared)(&out, shim_sample.g1, prepared, SHIM_SAMPLES))
#endif

#define TIME_CODEC(type, encode, decode, size)         \
    OPERATION(time_##type##_##encode)                  \
    {                                                  \
        uint8_t out[size] = {0};                       \
        TIME(API(type##_##encode)(out, SAMPLE(type))); \
        give_bytes(call, out, size);                   \
    }                                                  \
    TIME_DECODER(type, encode, decode, decode, size)

#define TIME_DECODER(type, encode, decode, name, size)                            \
    OPERATION(time_##type##_##name)                                               \
    {                                                                             \
        uint8_t *encoded = shim_allocate(SHIM_SAMPLES * size);                    \
        API(type) out = shim_sample.type[0];                                      \
        for (size_t i = 0; i < SHIM_SAMPLES; i++)                                 \
            API(type##_##encode)(encoded + i * size, SAMPLE(type));               \
        TIME(MUST_SUCCEED(API(type##_##decode)(&out, encoded + i * size, size))); \
        give_##type(call, &out);                                                  \
    }

/* Point j of a multi-scalar multiplication is sample 0 plus j times sample 1, and scalar j is sample 0 to the j + 1. */
#define TIME_MSM(group)                                                                               \
    OPERATION(time_##group##_msm_1024_vartime)                                                        \
    {                                                                                                 \
        size_t n = SHIM_MSM_POINTS, scratch_len = API(group##_msm_scratch_bytes)(n);                  \
        static API(scalar) scalars[SHIM_MSM_POINTS];                                                  \
        API(group) out = shim_sample.group[0], *points = shim_allocate(n * sizeof out);               \
        void *scratch = shim_allocate(scratch_len);                                                   \
        API(group##_affine) *affine = shim_allocate(n * sizeof *affine);                              \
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

#define TIME_GROUP(group, GROUP)                                                                             \
    TIME_CALL(group, group##_add, SAMPLE(group), NEXT_SAMPLE(group))                                         \
    TIME_CALL(group, group##_double, SAMPLE(group))                                                          \
    TIME_CALL(group, group##_mul, SAMPLE(group), SAMPLE(scalar))                                             \
    TIME_CALL(group, group##_mul_vartime, SAMPLE(group), SAMPLE(scalar))                                     \
    TIME_CALL(group, group##_mul_generator, SAMPLE(scalar))                                                  \
    TIME_VERDICT(group##_equal, API(group##_equal)(SAMPLE(group), NEXT_SAMPLE(group)))                       \
    TIME_VERDICT(group##_in_subgroup, API(group##_in_subgroup)(SAMPLE(group)))                               \
    TIME_CODEC(group, encode, decode, MACRO(GROUP##_BYTES))                                                  \
    TIME_DECODER(group, encode, decode_on_curve, decode_on_curve, MACRO(GROUP##_BYTES))                      \
    TIME_DECODER(group, encode_uncompressed, decode, decode_uncompressed, MACRO(GROUP##_UNCOMPRESSED_BYTES)) \
    OPERATION(time_##group##_mul_on_curve)                                                                   \
    {                                                                                                        \
        uint8_t n[MACRO(SCALAR_BYTES)];                                                                      \
        API(group) out = shim_sample.group[0];                                                               \
        API(scalar_encode)(n, &shim_sample.scalar[0]);                                                       \
        TIME(API(group##_mul_on_curve)(&out, SAMPLE(group), n, sizeof n));                                   \
        give_##group(call, &out);                                                                            \
    }                                                                                                        \
    OPERATION(time_##group##_to_affine)                                                                      \
    {                                                                                                        \
        API(group##_affine) out;                                                                             \
        TIME(API(group##_to_affine)(&out, SAMPLE(group), 1));                                                \
    }

#if HAS_g1_mul_vartime && HAS_g1_mul_generator && HAS_g1_in_subgroup && HAS_g1_decode
TIME_GROUP(g1, G1)
TIME_GROUP(g2, G2)
#endif

#if HAS_g1_msm_vartime
TIME_MSM(g1)
TIME_MSM(g2)
#endif

#if HAS_gt_pow_vartime && HAS_gt_decode
TIME_CALL(gt, gt_mul, SAMPLE(gt), NEXT_SAMPLE(gt))
TIME_CALL(gt, gt_sqr, SAMPLE(gt))
TIME_CALL(gt, gt_inv, SAMPLE(gt))
TIME_CALL(gt, gt_pow, SAMPLE(gt), SAMPLE(scalar))
TIME_CALL(gt, gt_pow_vartime, SAMPLE(gt), SAMPLE(scalar))
TIME_VERDICT(gt_in_subgroup, API( gt_in_subgroup)(SAMPLE(gt)))
TIME_CODEC(gt, encode, decode, MACRO( GT_BYTES))
#endif

#if HAS_scalar_inv
TIME_CALL(scalar, scalar_add, SAMPLE(scalar), NEXT_SAMPLE(scalar))
TIME_CALL(scalar, scalar_mul, SAMPLE(scalar), NEXT_SAMPLE(scalar))
TIME_CALL(scalar, scalar_inv, SAMPLE(scalar))
#endif

/* Message i is 32 bytes of value i. */
#define TIME_HASH(type, function)                                                                                    \
    OPERATION(time_##type##_##function)                                                                              \
    {                                                                                                                \
        static const uint8_t tag[] = "PAIRSMITH-BENCH";                                                              \
        uint8_t message[SHIM_MESSAGE_BYTES];                                                                         \
        API(type) out = shim_sample.type[0];                                                                         \
        TIME(MUST_SUCCEED(API(type##_##function)(&out, memset(message, (int)i, sizeof message), sizeof message, tag, \
                                                 sizeof tag - 1)));                                                  \
        give_##type(call, &out);                                                                                     \
    }

#define TIME_HASHING(group)           \
    TIME_HASH(group, hash)            \
    TIME_HASH(group, hash_nonuniform) \
    TIME_CALL(group, group##_clear_cofactor, SAMPLE(group))

#if HAS_g1_hash
TIME_HASHING(g1)
TIME_HASHING(g2)
#endif

#if HAS_scalar_hash
TIME_HASH(scalar, hash)
#endif
