/* An example, not a vetted protocol: FullIdent, from Boneh and Franklin's "Identity-based encryption from the Weil
 * pairing". Identities hash to G2, so that a ciphertext's point is a short one. example.h says how to build it.
 *
 * With -DX_ONLY it is the variant of Page, Smart and Vercauteren that sends no sign of y; see x_only.h. */
#include "example.h"

#ifdef X_ONLY
#include "x_only.h"
#define send_g1 send_g1_x
#define send_g2 send_g2_x
#define encode_shared encode_up_to_inverse
#define SHARED_BYTES UP_TO_INVERSE_BYTES
#else
#define send_g1 API(g1_encode)
#define send_g2 API(g2_encode)
#define encode_shared API(gt_encode)
#define SHARED_BYTES MACRO(GT_BYTES)
#endif

enum { SEED_BYTES = 32, MESSAGE_BYTES = 32 };

typedef struct {
    uint8_t seed[SEED_BYTES], message[MESSAGE_BYTES];
} plaintext;

typedef struct {
    uint8_t point[MACRO(G1_BYTES)];
    plaintext masked;
} ciphertext;

static bool hash_identity(g2 *out, const char *identity)
{
    return OK(API(g2_hash)(out, TEXT(identity), TEXT("EXAMPLE-IBE-IDENTITY")));
}

/* The ephemeral key depends on the plaintext, so the receiver can recompute it and see any change. */
static bool commit(uint8_t point[MACRO(G1_BYTES)], scalar *ephemeral, const plaintext *text)
{
    g1 multiple;
    if (!OK(API(scalar_hash)(ephemeral, (const uint8_t *)text, sizeof *text, TEXT("EXAMPLE-IBE-EPHEMERAL"))))
        return false;
    API(g1_mul_generator)(&multiple, ephemeral);
    send_g1(point, &multiple);
    return true;
}

static bool apply_mask(uint8_t *data, size_t len, const uint8_t *key, size_t key_len, const char *tag)
{
    uint8_t mask[SEED_BYTES + MESSAGE_BYTES];
    if (!OK(API(expand_message)(mask, len, key, key_len, TEXT(tag))))
        return false;
    for (size_t i = 0; i < len; i++)
        data[i] ^= mask[i];
    return true;
}

static bool mask_seed(plaintext *text, const g1 *p, const g2 *q)
{
    uint8_t key[SHARED_BYTES];
    gt shared;
    API(pairing)(&shared, p, q);
    encode_shared(key, &shared);
    return apply_mask(text->seed, SEED_BYTES, key, sizeof key, "EXAMPLE-IBE-SEED");
}

static bool mask_message(plaintext *text)
{
    return apply_mask(text->message, MESSAGE_BYTES, text->seed, SEED_BYTES, "EXAMPLE-IBE-MESSAGE");
}

static bool extract(uint8_t private_key[MACRO(G2_BYTES)], const scalar *master, const char *identity)
{
    g2 point;
    if (!hash_identity(&point, identity))
        return false;
    API(g2_mul)(&point, &point, master);
    send_g2(private_key, &point);
    return true;
}

static bool ibe_encrypt(ciphertext *out, const g1 *authority, const char *identity, const uint8_t *message)
{
    scalar ephemeral;
    g1 blinded;
    g2 receiver;
    random_bytes(out->masked.seed, SEED_BYTES);
    memcpy(out->masked.message, message, MESSAGE_BYTES);
    if (!hash_identity(&receiver, identity) || !commit(out->point, &ephemeral, &out->masked))
        return false;
    API(g1_mul)(&blinded, authority, &ephemeral);
    return mask_message(&out->masked) && mask_seed(&out->masked, &blinded, &receiver);
}

static bool ibe_decrypt(uint8_t *message, const g2 *private_key, const ciphertext *in)
{
    uint8_t expected[MACRO(G1_BYTES)], difference = 0;
    plaintext text = in->masked;
    scalar ephemeral;
    g1 point;
    if (!receive_g1(&point, in->point) || !mask_seed(&text, &point, private_key) || !mask_message(&text) ||
        !commit(expected, &ephemeral, &text))
        return false;
    for (size_t i = 0; i < sizeof expected; i++)
        difference |= expected[i] ^ in->point[i];
    if (difference == 0)
        memcpy(message, text.message, MESSAGE_BYTES);
    return difference == 0;
}

int main(void)
{
    static const uint8_t message[MESSAGE_BYTES] = "Meet me at noon";
    uint8_t public_key[MACRO(G1_BYTES)], private_key[MACRO(G2_BYTES)], opened[MESSAGE_BYTES];
    ciphertext sent, altered;
    scalar master;
    g1 authority;
    g2 key;

    random_scalar(&master);
    API(g1_mul_generator)(&authority, &master);
    send_g1(public_key, &authority);
    expect(receive_g1(&authority, public_key), "the authority's key");

    STEP("extract", extract(private_key, &master, "alice"));
    expect(receive_g2(&key, private_key), "the private key");
    STEP("encrypt", ibe_encrypt(&sent, &authority, "alice", message));
    STEP("decrypt", ibe_decrypt(opened, &key, &sent));
    expect(memcmp(opened, message, sizeof opened) == 0, "the message comes back");
    report_size("public key", sizeof public_key);
    report_size("private key", sizeof private_key);
    report_size("ciphertext of 32 bytes", sizeof sent);

    altered = sent;
    altered.masked.message[0] ^= 1;
    expect_refusal(ibe_decrypt(opened, &key, &altered), "an altered message");
    altered = sent;
    altered.masked.seed[0] ^= 1;
    expect_refusal(ibe_decrypt(opened, &key, &altered), "an altered seed");
    altered = sent;
    memcpy(altered.point, public_key, sizeof public_key);
    expect_refusal(ibe_decrypt(opened, &key, &altered), "another point");
    expect(extract(private_key, &master, "bob") && receive_g2(&key, private_key), "a second private key");
    expect_refusal(ibe_decrypt(opened, &key, &sent), "the key of another identity");
    return 0;
}
