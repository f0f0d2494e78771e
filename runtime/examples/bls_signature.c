/* An example of the module that `--with bls` adds: both variants, with signatures sent as bytes.
 * Build it as example.h says, but with NAME_bls.h as CURVE_HEADER. */
#include "example.h"

#define DEFINE_EXAMPLE(variant, key_group, signature_group, KEY_BYTES, SIGNATURE_BYTES, TAG)          \
    static bool variant##_make_keys(key_group *pk, scalar *sk)                                        \
    {                                                                                                 \
        uint8_t material[MACRO(BLS_MIN_RANDOM_BYTES)];                                                \
        random_bytes(material, sizeof material);                                                      \
        return OK(API(bls_keygen)(sk, material, sizeof material, NULL, 0)) &&                         \
               OK(API(bls_##variant##_public_key)(pk, sk));                                           \
    }                                                                                                 \
    static bool variant##_sign(uint8_t *out, const scalar *sk, const char *message)                   \
    {                                                                                                 \
        signature_group signature;                                                                    \
        if (!OK(API(bls_##variant##_sign)(&signature, sk, TEXT(message), TEXT(TAG))))                 \
            return false;                                                                             \
        API(signature_group##_encode)(out, &signature);                                               \
        return true;                                                                                  \
    }                                                                                                 \
    /* Verification checks the group itself, so decoding need not. */                                 \
    static bool variant##_verify(const key_group *pk, const uint8_t *in, const char *message)         \
    {                                                                                                 \
        signature_group signature;                                                                    \
        return OK(API(signature_group##_decode_on_curve)(&signature, in, SIGNATURE_BYTES)) &&         \
               API(bls_##variant##_verify)(pk, &signature, TEXT(message), TEXT(TAG));                 \
    }                                                                                                 \
    static void variant(void)                                                                         \
    {                                                                                                 \
        uint8_t signature[SIGNATURE_BYTES];                                                           \
        key_group pk;                                                                                 \
        scalar sk;                                                                                    \
        STEP(#variant " make keys", variant##_make_keys(&pk, &sk));                                   \
        STEP(#variant " sign", variant##_sign(signature, &sk, "Pay 10"));                             \
        STEP(#variant " verify", variant##_verify(&pk, signature, "Pay 10"));                         \
        report_size(#variant " public key", KEY_BYTES);                                               \
        report_size(#variant " signature", sizeof signature);                                         \
        expect_refusal(variant##_verify(&pk, signature, "Pay 99"), #variant " another message");      \
        signature[sizeof signature - 1] ^= 1;                                                         \
        expect_refusal(variant##_verify(&pk, signature, "Pay 10"), #variant " an altered signature"); \
    }

DEFINE_EXAMPLE(minpk, g1, g2, MACRO(G1_BYTES), MACRO(G2_BYTES), MACRO(BLS_MINPK_TAG_BASIC))
DEFINE_EXAMPLE(minsig, g2, g1, MACRO(G2_BYTES), MACRO(G1_BYTES), MACRO(BLS_MINSIG_TAG_BASIC))

int main(void)
{
    report_size("secret key", MACRO(SCALAR_BYTES));
    minpk();
    minsig();
    return 0;
}
