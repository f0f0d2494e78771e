/* Whatever decodes encodes back to the same bytes, a refusal leaves the output alone, and the checked decoder accepts
 * exactly the members of the group among what the unchecked one accepts. The first byte picks the type and the backend.
 * Random bytes seldom decode, so it can also ask for the rest to be laid over a valid encoding. */

enum { OVER_VALID = 0x80, SECOND_FORM = 0x40 };

/* The bytes to decode, in a block of their exact size. */
static uint8_t *candidate(stream *in, uint8_t choice, const uint8_t *valid, size_t valid_len, size_t *len)
{
    *len = choice & OVER_VALID ? valid_len : in->len - 1;
    uint8_t *bytes = malloc(*len);
    REQUIRE(bytes || *len == 0);
    for (size_t i = 0; i < *len; i++)
        bytes[i] = (uint8_t)((choice & OVER_VALID ? valid[i] : 0) ^ (i + 2 < in->len ? in->data[i + 2] : 0));
    return bytes;
}

#define DECODER_TARGET(type, sample, unchecked, size, second_encode, second_size)                                      \
    static void fuzz_##type(stream *in, uint8_t choice, const API(scalar) *s)                                          \
    {                                                                                                                  \
        uint8_t encoded[(size) + (second_size)];                                                                       \
        API(type) before, checked, loose;                                                                              \
        size_t len;                                                                                                    \
        sample(&before, s);                                                                                            \
        (choice & SECOND_FORM ? API(second_encode) : API(type##_encode))(encoded, &before);                            \
        uint8_t *bytes = candidate(in, choice, encoded, choice & SECOND_FORM ? (second_size) : (size), &len);          \
        checked = loose = before;                                                                                      \
        const API(status) strict = API(type##_decode)(&checked, bytes, len), lax = API(unchecked)(&loose, bytes, len); \
        REQUIRE((lax == MACRO(BAD_LENGTH)) == (len != (size) && len != (second_size)));                                \
        REQUIRE(strict == (lax == MACRO(OK) && !API(type##_in_subgroup)(&loose) ? MACRO(NOT_IN_GROUP) : lax));         \
        REQUIRE(lax == MACRO(OK) || memcmp(&loose, &before, sizeof before) == 0);                                      \
        REQUIRE(memcmp(&checked, strict == MACRO(OK) ? &loose : &before, sizeof before) == 0);                         \
        if (lax == MACRO(OK)) {                                                                                        \
            (len == (size) ? API(type##_encode) : API(second_encode))(encoded, &loose);                                \
            REQUIRE(memcmp(encoded, bytes, len) == 0);                                                                 \
        }                                                                                                              \
        free(bytes);                                                                                                   \
    }

static void sample_gt(API(gt) *out, const API(scalar) *s)
{
    static API(gt) generator;
    static bool is_ready;
    if (!is_ready) {
        API(g1) p;
        API(g2) q;
        API(g1_generator)(&p);
        API(g2_generator)(&q);
        API(pairing)(&generator, &p, &q);
        is_ready = true;
    }
    API(gt_pow_vartime)(out, &generator, s);
}

DECODER_TARGET(g1, API(g1_mul_generator), g1_decode_on_curve, MACRO(G1_BYTES), g1_encode_uncompressed,
               MACRO(G1_UNCOMPRESSED_BYTES))
DECODER_TARGET(g2, API(g2_mul_generator), g2_decode_on_curve, MACRO(G2_BYTES), g2_encode_uncompressed,
               MACRO(G2_UNCOMPRESSED_BYTES))
#if HAS_gt_encode_compressed
DECODER_TARGET(gt, sample_gt, gt_decode_cyclotomic, MACRO(GT_BYTES), gt_encode_compressed, MACRO(GT_COMPRESSED_BYTES))
#else
DECODER_TARGET(gt, sample_gt, gt_decode_cyclotomic, MACRO(GT_BYTES), gt_encode, MACRO(GT_BYTES))
#endif

static void fuzz_scalar(stream *in, uint8_t choice, const API(scalar) *s)
{
    uint8_t encoded[MACRO(SCALAR_BYTES)];
    API(scalar) decoded = *s, reduced;
    size_t len;
    uint8_t *bytes = candidate(in, choice, API(r), sizeof encoded, &len);
    const bool is_canonical = len == sizeof encoded && memcmp(bytes, API(r), len) < 0;
    REQUIRE((API(scalar_decode)(&decoded, bytes, len) == MACRO(OK)) == is_canonical);
    API(scalar_reduce)(&reduced, bytes, len);
    REQUIRE(API(scalar_equal)(&decoded, is_canonical ? &reduced : s));
    API(scalar_encode)(encoded, &decoded);
    REQUIRE(!is_canonical || memcmp(encoded, bytes, len) == 0);
    free(bytes);
}

static void fuzz_decoders(stream *in)
{
    static void (*const targets[])(stream *, uint8_t, const API(scalar) *) = {fuzz_scalar, fuzz_g1, fuzz_g2, fuzz_gt};
    const uint8_t choice = next_byte(in);
    API(scalar) s;
    if (!backend_force(backend_names[(choice >> 2 & 7) % (sizeof backend_names / sizeof *backend_names)]))
        return;
    API(scalar_from_u64)(&s, next_byte(in));
    targets[choice & 3](in, choice, &s);
}
