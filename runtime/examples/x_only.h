/* Sending x-coordinates only, as in Page, Smart and Vercauteren's "A comparison of MNT curves and supersingular
 * curves". The receiver gets P or -P, and so a pairing's value z or 1/z. Include example.h first. */

/* The encodings of P and -P differ in the sign flag alone, so what they share is the x-coordinate. */
#define DEFINE_SEND_X(group, size)                                    \
    static inline void send_##group##_x(uint8_t *out, const group *a) \
    {                                                                 \
        uint8_t other[size];                                          \
        group negated;                                                \
        API(group##_neg)(&negated, a);                                \
        API(group##_encode)(other, &negated);                         \
        API(group##_encode)(out, a);                                  \
        for (size_t i = 0; i < sizeof other; i++)                     \
            out[i] &= other[i];                                       \
    }

DEFINE_SEND_X(g1, MACRO(G1_BYTES))
DEFINE_SEND_X(g2, MACRO(G2_BYTES))

/* The same bytes for z and 1/z: the trace z + 1/z or, on a curve that has no such encoding, their exclusive or. */
#if MACRO(GT_TRACE_BYTES)
#define UP_TO_INVERSE_BYTES MACRO(GT_TRACE_BYTES)
#define encode_up_to_inverse API(gt_encode_trace)
#else
#define UP_TO_INVERSE_BYTES MACRO(GT_BYTES)

static inline void encode_up_to_inverse(uint8_t *out, const gt *z)
{
    uint8_t other[UP_TO_INVERSE_BYTES];
    gt inverse;
    API(gt_inv)(&inverse, z);
    API(gt_encode)(other, &inverse);
    API(gt_encode)(out, z);
    for (size_t i = 0; i < sizeof other; i++)
        out[i] ^= other[i];
}
#endif
