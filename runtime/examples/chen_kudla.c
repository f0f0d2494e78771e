/* An example, not a vetted protocol: Scott's unbalanced form of the Chen-Kudla key agreement, as Dai, Zhang and Zhao
 * describe it for BW13-310. The client computes no pairing once it is set up. example.h says how to build it. */
#include "example.h"

enum { KEY_BYTES = 32 };

typedef struct {
    g1 identity, secret;
    gt base; /* e(secret, Q) */
    scalar r1, r2;
} client;

typedef struct {
    uint8_t r1_secret[MACRO(G1_BYTES)], r2_identity[MACRO(G1_BYTES)];
} offer;

static bool hash_identity(g1 *out, const char *identity)
{
    return OK(API(g1_hash)(out, TEXT(identity), TEXT("EXAMPLE-AGREEMENT-IDENTITY")));
}

static bool derive_key(uint8_t key[KEY_BYTES], const gt *shared)
{
    uint8_t encoded[MACRO(GT_BYTES)];
    API(gt_encode)(encoded, shared);
    return OK(API(expand_message)(key, KEY_BYTES, encoded, sizeof encoded, TEXT("EXAMPLE-AGREEMENT-KEY")));
}

static bool client_set_up(client *self, const char *identity, const g1 *secret)
{
    g2 q;
    API(g2_generator)(&q);
    self->secret = *secret;
    API(pairing)(&self->base, secret, &q);
    return hash_identity(&self->identity, identity);
}

static bool client_offer(offer *out, client *self)
{
    g1 point;
    random_scalar(&self->r1);
    random_scalar(&self->r2);
    API(g1_mul)(&point, &self->secret, &self->r1);
    API(g1_encode)(out->r1_secret, &point);
    API(g1_mul)(&point, &self->identity, &self->r2);
    API(g1_encode)(out->r2_identity, &point);
    return true;
}

/* Replies with e([r3]R1, Q), and takes e(R2 + [r3]H(identity), secret) as its key. */
static bool server_reply(uint8_t *reply, uint8_t *key, const g2 *secret, const char *identity, const offer *in)
{
    g1 first, second, hash;
    g2 q;
    gt value;
    scalar r3;
    if (!receive_g1(&first, in->r1_secret) || !receive_g1(&second, in->r2_identity) || !hash_identity(&hash, identity))
        return false;
    random_scalar(&r3);
    API(g2_generator)(&q);
    API(g1_mul)(&first, &first, &r3);
    API(pairing)(&value, &first, &q);
    API(gt_encode)(reply, &value);
    API(g1_mul)(&hash, &hash, &r3);
    API(g1_add)(&second, &second, &hash);
    API(pairing)(&value, &second, secret);
    return derive_key(key, &value);
}

/* The key is base^r2 reply^(1/r1). The reply meets a secret exponent, so it must be in GT. */
static bool client_finish(uint8_t *key, const client *self, const uint8_t *reply)
{
    gt value, own;
    scalar inverse;
    if (!OK(API(gt_decode)(&value, reply, MACRO(GT_BYTES))) || API(gt_is_one)(&value))
        return false;
    API(scalar_inv)(&inverse, &self->r1);
    API(gt_pow)(&value, &value, &inverse);
    API(gt_pow)(&own, &self->base, &self->r2);
    API(gt_mul)(&value, &value, &own);
    return derive_key(key, &value);
}

/* Whether the two end with one key. A real protocol would confirm that with a MAC. */
static bool agree(const client *self, const g2 *server, const char *identity, const offer *sent)
{
    uint8_t reply[MACRO(GT_BYTES)], client_key[KEY_BYTES], server_key[KEY_BYTES];
    return server_reply(reply, server_key, server, identity, sent) && client_finish(client_key, self, reply) &&
           memcmp(client_key, server_key, KEY_BYTES) == 0;
}

int main(void)
{
    uint8_t reply[MACRO(GT_BYTES)], client_key[KEY_BYTES], server_key[KEY_BYTES];
    offer sent, altered;
    client alice;
    scalar master;
    g1 alice_secret;
    g2 server_secret;

    random_scalar(&master);
    expect(hash_identity(&alice_secret, "alice"), "hashing");
    API(g1_mul)(&alice_secret, &alice_secret, &master);
    API(g2_mul_generator)(&server_secret, &master);

    STEP("client set-up", client_set_up(&alice, "alice", &alice_secret));
    STEP("client offer", client_offer(&sent, &alice));
    STEP("server", server_reply(reply, server_key, &server_secret, "alice", &sent));
    STEP("client finish", client_finish(client_key, &alice, reply));
    expect(memcmp(client_key, server_key, KEY_BYTES) == 0, "the keys agree");
    report_size("offer", sizeof sent);
    report_size("reply", sizeof reply);

    expect_refusal(agree(&alice, &server_secret, "bob", &sent), "another identity");
    altered = sent;
    memcpy(altered.r2_identity, sent.r1_secret, sizeof sent.r1_secret);
    expect_refusal(agree(&alice, &server_secret, "alice", &altered), "an altered offer");
    reply[sizeof reply - 1] ^= 1;
    expect_refusal(client_finish(client_key, &alice, reply), "a reply outside GT");
    return 0;
}
