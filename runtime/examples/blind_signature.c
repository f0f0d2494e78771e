/* An example, not a vetted protocol: Boldyreva's blind signature, with signatures in G1, as Barreto and others give it
 * in "Subgroup security in pairing-based cryptography". example.h says how to build it. */
#include "example.h"

#define TAG "EXAMPLE-BLIND-SIGNATURE"

typedef struct {
    g1 in_g1;
    g2 in_g2;
} public_key;

static bool blind(uint8_t *request, scalar *factor, const char *message)
{
    g1 hash, mask;
    if (!OK(API(g1_hash)(&hash, TEXT(message), TEXT(TAG))))
        return false;
    random_scalar(factor);
    API(g1_mul_generator)(&mask, factor);
    API(g1_add)(&hash, &hash, &mask);
    API(g1_encode)(request, &hash);
    return true;
}

/* The signer multiplies a stranger's point by its key. If that point had a part of small order l, the reply would show
 * the key modulo l. So this must be g1_decode, which checks the group, and never g1_decode_on_curve. */
static bool sign(uint8_t *reply, const scalar *secret, const uint8_t *request)
{
    g1 point;
    if (!receive_g1(&point, request))
        return false;
    API(g1_mul)(&point, &point, secret);
    API(g1_encode)(reply, &point);
    return true;
}

static bool unblind(uint8_t *signature, const public_key *key, const scalar *factor, const uint8_t *reply)
{
    g1 point, mask;
    if (!receive_g1(&point, reply))
        return false;
    API(g1_mul)(&mask, &key->in_g1, factor);
    API(g1_sub)(&point, &point, &mask);
    API(g1_encode)(signature, &point);
    return true;
}

static bool verify(const public_key *key, const uint8_t *signature, const char *message)
{
    g1 p[2];
    g2 q[2];
    if (!receive_g1(&p[0], signature) || !OK(API(g1_hash)(&p[1], TEXT(message), TEXT(TAG))))
        return false;
    API(g1_neg)(&p[0], &p[0]);
    API(g2_generator)(&q[0]);
    q[1] = key->in_g2;
    return API(pairing_check)(p, q, 2);
}

/* Alters a request until it is a point of the curve outside G1. There is none if the curve has prime order. */
static bool leave_group(uint8_t *request)
{
    for (int last = 0; last < 256; last++) {
        g1 point;
        request[MACRO(G1_BYTES) - 1] = (uint8_t)last;
        if (OK(API(g1_decode_on_curve)(&point, request, MACRO(G1_BYTES))) && !API(g1_in_subgroup)(&point))
            return true;
    }
    return false;
}

int main(void)
{
    uint8_t request[MACRO(G1_BYTES)], reply[MACRO(G1_BYTES)], signature[MACRO(G1_BYTES)];
    scalar secret, factor;
    public_key key;

    random_scalar(&secret);
    API(g1_mul_generator)(&key.in_g1, &secret);
    API(g2_mul_generator)(&key.in_g2, &secret);

    STEP("blind", blind(request, &factor, "One coin"));
    STEP("sign", sign(reply, &secret, request));
    STEP("unblind", unblind(signature, &key, &factor, reply));
    STEP("verify", verify(&key, signature, "One coin"));
    report_size("public key", MACRO(G1_BYTES) + MACRO(G2_BYTES));
    report_size("signature", sizeof signature);

    expect_refusal(verify(&key, signature, "Two coins"), "another message");
    expect_refusal(verify(&key, reply, "One coin"), "a signature that is still blinded");
    if (leave_group(request))
        expect_refusal(sign(reply, &secret, request), "a request outside G1");
    return 0;
}
