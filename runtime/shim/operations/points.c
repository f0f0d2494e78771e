/* G1 and G2. */

#define POINT_LAW(group)                                                    \
    CONSTANT(group, identity)                                               \
    CONSTANT(group, generator)                                              \
    BINARY(group, add)                                                      \
    BINARY(group, sub)                                                      \
    UNARY(group, double)                                                    \
    UNARY(group, neg)                                                       \
    RELATION(group, equal)                                                  \
    PREDICATE(group, is_identity)                                           \
    PREDICATE(group, in_subgroup)                                           \
    OPERATION(group##_select)                                               \
    {                                                                       \
        bool condition = take_number(call);                                 \
        TAKE(group, a);                                                     \
        TAKE(group, b);                                                     \
        API(group) *out = place_output(call, sizeof a, &a, &b);             \
        API(group##_select)(out, condition, &a, &b);                        \
        give_##group(call, out);                                            \
    }                                                                       \
    /* Takes n and n points, and gives them after a trip to affine form. */ \
    OPERATION(group##_to_affine)                                            \
    {                                                                       \
        size_t n = take_number(call);                                       \
        API(group) *points = shim_allocate(n * sizeof *points);             \
        API(group) *back = shim_allocate(n * sizeof *back);                 \
        API(group##_affine) *affine = shim_allocate(n * sizeof *affine);    \
        for (size_t i = 0; i < n; i++)                                      \
            take_##group(call, &points[i]);                                 \
        API(group##_to_affine)(affine, points, n);                          \
        API(group##_from_affine)(back, affine, n);                          \
        for (size_t i = 0; i < n; i++)                                      \
            give_##group(call, &back[i]);                                   \
    }

#define POINT_FROM_COORDINATES(group, function, size)                               \
    OPERATION(group##_##function)                                                   \
    {                                                                               \
        const uint8_t *x = take_exactly(call, size), *y = take_exactly(call, size); \
        GIVE_DECODED(group, API(group##_##function)(out, x, y));                    \
    }

#define POINT_BYTES(group, GROUP)                                                                        \
    ENCODER(group, encode, MACRO(GROUP##_BYTES))                                                         \
    ENCODER(group, encode_uncompressed, MACRO(GROUP##_UNCOMPRESSED_BYTES))                               \
    DECODER(group, decode)                                                                               \
    DECODER(group, decode_on_curve)                                                                      \
    POINT_FROM_COORDINATES(group, from_coordinates, MACRO(GROUP##_COORDINATE_BYTES))                     \
    POINT_FROM_COORDINATES(group, from_coordinates_on_curve, MACRO(GROUP##_COORDINATE_BYTES))            \
    /* Gives the verdict, and both buffers, which start as zeros and ones. */                            \
    OPERATION(group##_to_coordinates)                                                                    \
    {                                                                                                    \
        const size_t size = MACRO(GROUP##_COORDINATE_BYTES);                                             \
        uint8_t *x = memset(shim_allocate(size), 0, size), *y = memset(shim_allocate(size), 0xff, size); \
        TAKE(group, a);                                                                                  \
        give_number(call, API(group##_to_coordinates)(x, y, &a));                                        \
        give_bytes(call, x, size);                                                                       \
        give_bytes(call, y, size);                                                                       \
    }

#define POINT_MULTIPLES(group)                                                                             \
    MIXED(group, mul, scalar)                                                                              \
    MIXED(group, mul_vartime, scalar)                                                                      \
    OPERATION(group##_mul_generator)                                                                       \
    {                                                                                                      \
        TAKE(scalar, s);                                                                                   \
        API(group) *out = shim_allocate(sizeof *out);                                                      \
        API(group##_mul_generator)(out, &s);                                                               \
        give_##group(call, out);                                                                           \
    }                                                                                                      \
    OPERATION(group##_mul_on_curve)                                                                        \
    {                                                                                                      \
        TAKE(group, a);                                                                                    \
        shim_bytes n = take_bytes(call);                                                                   \
        API(group) *out = place_output(call, sizeof a, &a, NULL);                                          \
        API(group##_mul_on_curve)(out, &a, n.data, n.len);                                                 \
        give_##group(call, out);                                                                           \
    }                                                                                                      \
    /* Takes n, checks each multiplication by 0 to n - 1 against a running sum, and gives that. */         \
    OPERATION(group##_walk)                                                                                \
    {                                                                                                      \
        API(group) generator, sum, products[3];                                                            \
        API(scalar) s;                                                                                     \
        API(group##_generator)(&generator);                                                                \
        API(group##_identity)(&sum);                                                                       \
        for (uint64_t i = 0, n = take_number(call); i < n; i++) {                                          \
            API(scalar_from_u64)(&s, i);                                                                   \
            API(group##_mul)(&products[0], &generator, &s);                                                \
            API(group##_mul_vartime)(&products[1], &generator, &s);                                        \
            API(group##_mul_generator)(&products[2], &s);                                                  \
            for (int j = 0; j < 3; j++) {                                                                  \
                bool same = API(group##_is_identity)(&products[j]) == API(group##_is_identity)(&sum);      \
                shim_require(call, same && API(group##_equal)(&products[j], &sum), "a multiple is wrong"); \
            }                                                                                              \
            API(group##_add)(&sum, &sum, &generator);                                                      \
        }                                                                                                  \
        give_##group(call, &sum);                                                                          \
    }

/* Takes a count and that many points, a byte for each term that picks its point, and all the terms' scalars. */
#define POINT_MSM(group)                                                                                               \
    OPERATION(group##_msm_vartime)                                                                                     \
    {                                                                                                                  \
        API(group) *pool = shim_allocate(256 * sizeof *pool), *out = shim_allocate(sizeof *out);                       \
        API(group##_affine) *affine_pool = shim_allocate(256 * sizeof *affine_pool);                                   \
        size_t count = take_number(call) % 257;                                                                        \
        for (size_t i = 0; i < count; i++)                                                                             \
            take_##group(call, &pool[i]);                                                                              \
        API(group##_to_affine)(affine_pool, pool, count);                                                              \
        shim_bytes picks = take_bytes(call);                                                                           \
        size_t n = picks.len, needed = API(group##_msm_scratch_bytes)(n);                                              \
        const uint8_t *in = take_exactly(call, n * MACRO(SCALAR_BYTES));                                               \
        API(group##_affine) *points = shim_allocate(n * sizeof *points);                                               \
        API(scalar) *scalars = shim_allocate(n * sizeof *scalars);                                                     \
        for (size_t i = 0; i < n; i++) {                                                                               \
            points[i] = affine_pool[picks.data[i]];                                                                    \
            API(scalar_reduce)(&scalars[i], in + i * MACRO(SCALAR_BYTES), MACRO(SCALAR_BYTES));                        \
        }                                                                                                              \
        uint8_t *scratch = n ? (uint8_t *)shim_allocate(needed + 1) + 1 : NULL; /* not aligned */                      \
        if (n) {                                                                                                       \
            API(status) refusal = API(group##_msm_vartime)(out, points, scalars, n, scratch, needed - 1);              \
            shim_require(call, refusal == MACRO(SCRATCH_TOO_SMALL), "too little scratch space was accepted");          \
            shim_require(call, !memcmp(out, shim_allocate(sizeof *out), sizeof *out), "a refusal changed the output"); \
            shim_require(call, API(group##_msm_scratch_bytes)(n - 1) <= needed, "fewer points need more space");       \
        }                                                                                                              \
        give_number(call, API(group##_msm_vartime)(out, points, scalars, n, scratch, needed));                         \
        give_##group(call, out);                                                                                       \
    }

#define POINT_OPERATIONS(group, GROUP) \
    POINT_LAW(group)                   \
    POINT_BYTES(group, GROUP)          \
    POINT_MULTIPLES(group)             \
    POINT_MSM(group)

POINT_OPERATIONS(g1, G1)
POINT_OPERATIONS(g2, G2)
