/* The library's types to and from bytes, and operations for the usual shapes of public function.
 * Coefficients go lowest first. reference/subject.py writes the same forms. */

#define FIELD_BYTES MACRO(FP_BYTES)

SHIM_HELPER void shim_read_field(shim_call *call, fp *out, const uint8_t *in, size_t degree)
{
    for (size_t i = 0; i < degree; i++)
        shim_require(call, fp_from_bytes(&out[i], in + i * FIELD_BYTES) != 0, "an input is not below p");
}

SHIM_HELPER bool shim_within_bound(const fp *a)
{
    static const uint64_t bound[FIELD_LIMBS] = {STORED_MAX};
    size_t i = FIELD_LIMBS - 1;
    while (i > 0 && a->limb[i] == bound[i])
        i--;
    return a->limb[i] <= bound[i];
}

SHIM_HELPER uint8_t *shim_field_bytes(shim_call *call, const fp *a, size_t degree)
{
    uint8_t *bytes = shim_allocate(degree * FIELD_BYTES);
    for (size_t i = 0; i < degree; i++) {
        shim_require(call, shim_within_bound(&a[i]), "an output is above the bound on stored values");
        fp_to_bytes(bytes + i * FIELD_BYTES, &a[i]);
    }
    return bytes;
}

SHIM_HELPER void take_field(shim_call *call, fp *out, size_t degree)
{
    shim_read_field(call, out, take_exactly(call, degree * FIELD_BYTES), degree);
}

SHIM_HELPER void give_field(shim_call *call, const fp *a, size_t degree)
{
    give_bytes(call, shim_field_bytes(call, a, degree), degree * FIELD_BYTES);
}

SHIM_HELPER void take_gt(shim_call *call, API(gt) *out)
{
    take_field(call, out->c, GT_DEGREE);
}

SHIM_HELPER void give_gt(shim_call *call, const API(gt) *a)
{
    give_field(call, a->c, GT_DEGREE);
}

/* Points come in as projective x, y, z, with no check: they may lie outside the group. */
SHIM_HELPER void shim_take_point(shim_call *call, fp *x, fp *y, fp *z, size_t degree)
{
    const uint8_t *in = take_exactly(call, 3 * degree * FIELD_BYTES);
    shim_read_field(call, x, in, degree);
    shim_read_field(call, y, in + degree * FIELD_BYTES, degree);
    shim_read_field(call, z, in + 2 * degree * FIELD_BYTES, degree);
}

SHIM_HELPER void take_g1(shim_call *call, API(g1) *out)
{
    shim_take_point(call, out->x, out->y, out->z, 1);
}

SHIM_HELPER void take_g2(shim_call *call, API(g2) *out)
{
    shim_take_point(call, out->x, out->y, out->z, G2_DEGREE);
}

SHIM_HELPER bool shim_is_zero(shim_call *call, const fp *a, size_t degree)
{
    const uint8_t *bytes = shim_field_bytes(call, a, degree);
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, degree * FIELD_BYTES - 1) == 0;
}

/* Points go out as affine x, y, and the identity as no bytes. */
#define SHIM_GIVE_POINT(type, degree, inv, mul)                                                    \
    SHIM_HELPER void give_##type(shim_call *call, const API(type) *a)                              \
    {                                                                                              \
        fp inverse[degree], affine[2 * degree];                                                    \
        bool zero_x = shim_is_zero(call, a->x, degree), zero_y = shim_is_zero(call, a->y, degree); \
        if (shim_is_zero(call, a->z, degree)) {                                                    \
            shim_require(call, zero_x && !zero_y, "a point with z = 0 is not (0 : y : 0)");        \
            give_bytes(call, NULL, 0);                                                             \
            return;                                                                                \
        }                                                                                          \
        inv(inverse, a->z);                                                                        \
        mul(affine, a->x, inverse);                                                                \
        mul(affine + degree, a->y, inverse);                                                       \
        give_field(call, affine, 2 * degree);                                                      \
    }

SHIM_GIVE_POINT(g1, 1, fp_inv, fp_mul)
SHIM_GIVE_POINT(g2, G2_DEGREE, G2_FIELD(inv), G2_FIELD(mul))

SHIM_HELPER void take_scalar(shim_call *call, API(scalar) *out)
{
    shim_bytes in = take_bytes(call);
    memset(out, 0, sizeof *out);
    shim_require(call, API(scalar_decode)(out, in.data, in.len) == MACRO(OK), "a scalar input was refused");
}

SHIM_HELPER void give_scalar(shim_call *call, const API(scalar) *a)
{
    uint8_t bytes[MACRO(SCALAR_BYTES)];
    API(scalar_encode)(bytes, a);
    give_bytes(call, bytes, sizeof bytes);
}

/* Declares `name` and fills it from the next input. */
#define TAKE(type, name) \
    API(type) name;      \
    take_##type(call, &name)

/* Each macro below defines the operation TYPE_FUNCTION on NAME_TYPE_FUNCTION, with every placement of its output. */

/* f(out) */
#define CONSTANT(type, function)                                      \
    OPERATION(type##_##function)                                      \
    {                                                                 \
        API(type) *out = place_output(call, sizeof *out, NULL, NULL); \
        API(type##_##function)(out);                                  \
        give_##type(call, out);                                       \
    }

/* f(out, a) */
#define UNARY(type, function)                                    \
    OPERATION(type##_##function)                                 \
    {                                                            \
        TAKE(type, a);                                           \
        API(type) *out = place_output(call, sizeof a, &a, NULL); \
        API(type##_##function)(out, &a);                         \
        give_##type(call, out);                                  \
    }

/* f(out, a, b) */
#define BINARY(type, function)                                                 \
    OPERATION(type##_##function)                                               \
    {                                                                          \
        TAKE(type, a);                                                         \
        TAKE(type, b);                                                         \
        API(type) *out = place_output(call, sizeof a, &a, &b);                 \
        API(type##_##function)(out, &a, place_second(call, sizeof a, &a, &b)); \
        give_##type(call, out);                                                \
    }

/* f(out, a, b), where b has another type */
#define MIXED(type, function, other)                             \
    OPERATION(type##_##function)                                 \
    {                                                            \
        TAKE(type, a);                                           \
        TAKE(other, b);                                          \
        API(type) *out = place_output(call, sizeof a, &a, NULL); \
        API(type##_##function)(out, &a, &b);                     \
        give_##type(call, out);                                  \
    }

/* bool f(a) */
#define PREDICATE(type, function)                      \
    OPERATION(type##_##function)                       \
    {                                                  \
        TAKE(type, a);                                 \
        give_number(call, API(type##_##function)(&a)); \
    }

/* bool f(a, b) */
#define RELATION(type, function)                           \
    OPERATION(type##_##function)                           \
    {                                                      \
        TAKE(type, a);                                     \
        TAKE(type, b);                                     \
        give_number(call, API(type##_##function)(&a, &b)); \
    }

/* Gives the status, and the value if there is one. A failed call must leave its output alone. */
#define GIVE_DECODED(type, call_with_out)                                                                  \
    do {                                                                                                   \
        API(type) *out = shim_allocate(sizeof *out), *before = shim_allocate(sizeof *out);                 \
        API(status) status = call_with_out;                                                                \
        give_number(call, status);                                                                         \
        if (status == MACRO(OK))                                                                           \
            give_##type(call, out);                                                                        \
        else                                                                                               \
            shim_require(call, memcmp(out, before, sizeof *out) == 0, "a failed call changed its output"); \
    } while (0)

#define DECODER(type, function)                                           \
    OPERATION(type##_##function)                                          \
    {                                                                     \
        shim_bytes in = take_bytes(call);                                 \
        GIVE_DECODED(type, API(type##_##function)(out, in.data, in.len)); \
    }

#define ENCODER(type, function, size)       \
    OPERATION(type##_##function)            \
    {                                       \
        TAKE(type, a);                      \
        uint8_t *out = shim_allocate(size); \
        API(type##_##function)(out, &a);    \
        give_bytes(call, out, size);        \
    }
