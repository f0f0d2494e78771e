/* The internal field functions. Inputs are raw limbs, so that vectors can set every carry and reach every bound.
 * shim-operations.h applies one FIELD_* macro to each such function that the library has. */

SHIM_HELPER void take_limbs(shim_call *call, fp *out, size_t degree)
{
    const uint8_t *in = take_exactly(call, degree * FIELD_LIMBS * 8);
    for (size_t i = 0; i < degree; i++)
        for (size_t limb = FIELD_LIMBS; limb-- > 0; in += 8)
            out[i].limb[limb] = shim_load_word(in);
}

/* Runs a function of one or two elements. Sharing this keeps the shim quick to compile. */
SHIM_HELPER void shim_field_call(shim_call *call, size_t degree, void (*unary)(fp *, const fp *),
                                 void (*binary)(fp *, const fp *, const fp *))
{
    size_t size = degree * sizeof(fp);
    fp *a = shim_allocate(size), *b = binary ? shim_allocate(size) : NULL;
    fp *out = place_output(call, size, a, b);
    take_limbs(call, a, degree);
    if (binary) {
        take_limbs(call, b, degree);
        binary(out, a, place_second(call, size, a, b));
    } else {
        unary(out, a);
    }
    give_field(call, out, degree);
}

/* Gives the verdict, and for a square the root whose bytes sort first. */
SHIM_HELPER void shim_field_sqrt(shim_call *call, size_t degree, uint64_t (*square_root)(fp *, const fp *))
{
    fp *a = shim_allocate(degree * sizeof(fp)), *root = place_output(call, degree * sizeof(fp), a, NULL);
    take_limbs(call, a, degree);
    if (!give_mask(call, square_root(root, a)))
        return;
    const uint8_t *plus = shim_field_bytes(call, root, degree);
#if HAS_fp_neg
    for (size_t i = 0; i < degree; i++)
        fp_neg(&root[i], &root[i]);
#endif
    const uint8_t *minus = shim_field_bytes(call, root, degree);
    give_bytes(call, memcmp(plus, minus, degree * FIELD_BYTES) < 0 ? plus : minus, degree * FIELD_BYTES);
}

#define FIELD_UNARY(function, degree)                  \
    OPERATION(function)                                \
    {                                                  \
        shim_field_call(call, degree, function, NULL); \
    }

#define FIELD_BINARY(function, degree)                 \
    OPERATION(function)                                \
    {                                                  \
        shim_field_call(call, degree, NULL, function); \
    }

#define FIELD_SQRT(function, degree)             \
    OPERATION(function)                          \
    {                                            \
        shim_field_sqrt(call, degree, function); \
    }

#define FIELD_PREDICATE(function, degree) \
    OPERATION(function)                   \
    {                                     \
        fp a[degree];                     \
        take_limbs(call, a, degree);      \
        give_mask(call, function(a));     \
    }

#define FIELD_RELATION(function, degree) \
    OPERATION(function)                  \
    {                                    \
        fp a[degree], b[degree];         \
        take_limbs(call, a, degree);     \
        take_limbs(call, b, degree);     \
        give_mask(call, function(a, b)); \
    }

OPERATION(fp_from_bytes)
{
    fp a;
    if (give_mask(call, fp_from_bytes(&a, take_exactly(call, FIELD_BYTES))))
        give_field(call, &a, 1);
}

#if HAS_fp_from_integer
OPERATION(fp_from_integer)
{
    fp integer, a;
    take_limbs(call, &integer, 1);
    fp_from_integer(&a, integer.limb);
    give_field(call, &a, 1);
}
#endif

#if HAS_fp_to_integer
OPERATION(fp_to_integer)
{
    fp a, integer;
    uint8_t bytes[8 * FIELD_LIMBS];
    take_limbs(call, &a, 1);
    fp_to_integer(integer.limb, &a);
    for (size_t i = 0; i < FIELD_LIMBS; i++)
        shim_store_word(bytes + 8 * i, integer.limb[FIELD_LIMBS - 1 - i]);
    give_bytes(call, bytes, sizeof bytes);
}
#endif
