/* An example, not a vetted protocol: BLS signatures with x-coordinates only, and keys in G1; see x_only.h.
 * example.h says how to build it. */
#include "example.h"
#include "x_only.h"

#define TAG "EXAMPLE-X-ONLY-SIGNATURE"

static bool make_keys(uint8_t public_key[MACRO(G1_BYTES)], scalar *secret)
{
    g1 point;
    random_scalar(secret);
    API(g1_mul_generator)(&point, secret);
    send_g1_x(public_key, &point);
    return true;
}

static bool sign(uint8_t signature[MACRO(G2_BYTES)], const scalar *secret, const char *message)
{
    g2 point;
    if (!OK(API(g2_hash)(&point, TEXT(message), TEXT(TAG))))
        return false;
    API(g2_mul)(&point, &point, secret);
    send_g2_x(signature, &point);
    return true;
}

static bool verify(const uint8_t *public_key, const uint8_t *signature, const char *message)
{
    g1 generator, key;
    g2 point, hash;
    gt left, right, product;
    if (!receive_g1(&key, public_key) || !receive_g2(&point, signature) ||
        !OK(API(g2_hash)(&hash, TEXT(message), TEXT(TAG))))
        return false;
    API(g1_generator)(&generator);
    API(pairing)(&left, &generator, &point);
    API(pairing)(&right, &key, &hash);
    API(gt_mul)(&product, &left, &right);
    return API(gt_equal)(&left, &right) || API(gt_is_one)(&product);
}

int main(void)
{
    uint8_t public_key[MACRO(G1_BYTES)], other_key[MACRO(G1_BYTES)], signature[MACRO(G2_BYTES)];
    scalar secret, other_secret;

    STEP("make keys", make_keys(public_key, &secret));
    STEP("sign", sign(signature, &secret, "Pay 10"));
    STEP("verify", verify(public_key, signature, "Pay 10"));
    report_size("public key", sizeof public_key);
    report_size("signature", sizeof signature);

    /* The other choice of signs gives the same bytes, so both cases of verify are one signature. */
    API(scalar_neg)(&secret, &secret);
    expect(sign(signature, &secret, "Pay 10") && verify(public_key, signature, "Pay 10"), "the negated key");

    expect_refusal(verify(public_key, signature, "Pay 99"), "another message");
    make_keys(other_key, &other_secret);
    expect_refusal(verify(other_key, signature, "Pay 10"), "another key");
    signature[sizeof signature - 1] ^= 1;
    expect_refusal(verify(public_key, signature, "Pay 10"), "an altered signature");
    return 0;
}
