/* Valid inputs of every public type, in arrays long enough for any call. */

enum { MESSAGE_BYTES = 150, INPUT_BYTES = 8 * MACRO(GT_BYTES) + 1024, DISTINCT = 5, OFFSETS = 4 };

static size_t count, scratch_len;
static void *output, *scratch;

static struct {
    bool flag;
    uint64_t word;
} secret = {true, 5};

static struct {
    uint8_t *bytes;
    API(scalar) *scalar;
    API(g1) *g1;
    API(g2) *g2;
    API(gt) *gt;
    API(g1_affine) *g1_affine;
    API(g2_affine) *g2_affine;
    API(miller) *miller;
    API(g2_prepared) *g2_prepared;
#if HAS_bls_keygen
    API(bls_message) *bls_message;
#endif
} inputs;

/* Every array that holds secrets. */
static struct {
    void *data;
    size_t len;
} secrets[16] = {{&secret, sizeof secret}};
static size_t secret_count = 1;

static void *allocate(size_t len)
{
    void *data = calloc(len + 1, 1);
    if (!data)
        abort();
    return data;
}

static void *allocate_secret(size_t len)
{
    secrets[secret_count].len = len;
    return secrets[secret_count++].data = allocate(len);
}

/* The first few entries are computed, and the others repeat them. */
#define FILL(type, statement)                                               \
    inputs.type = allocate_secret((count + OFFSETS) * sizeof *inputs.type); \
    for (size_t i = 0; i < count + OFFSETS; i++) {                          \
        if (i < DISTINCT)                                                   \
            statement;                                                      \
        else                                                                \
            inputs.type[i] = inputs.type[i - DISTINCT];                     \
    }

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void prepare_inputs(size_t items)
{
    count = items;
    inputs.bytes = allocate_secret(INPUT_BYTES);
    for (size_t i = 0; i < INPUT_BYTES; i++)
        inputs.bytes[i] = (uint8_t)(i * i * 31 + i * 101 + 7);
    FILL(scalar, API(scalar_reduce)(&inputs.scalar[i], inputs.bytes + i, MESSAGE_BYTES))
    FILL(g1, API(g1_mul_generator)(&inputs.g1[i], &inputs.scalar[i]))
    FILL(g2, API(g2_mul_generator)(&inputs.g2[i], &inputs.scalar[i]))
    FILL(g1_affine, API(g1_to_affine)(&inputs.g1_affine[i], &inputs.g1[i], 1))
    FILL(g2_affine, API(g2_to_affine)(&inputs.g2_affine[i], &inputs.g2[i], 1))
    FILL(g2_prepared, API(g2_prepare)(&inputs.g2_prepared[i], &inputs.g2[i]))
    FILL(miller, API(miller_loop)(&inputs.miller[i], &inputs.g1[i], &inputs.g2[i], 1))
    FILL(gt, API(final_exp)(&inputs.gt[i], &inputs.miller[i]))
#if HAS_bls_keygen
    inputs.bls_message = allocate(count * sizeof *inputs.bls_message);
    for (size_t i = 0; i < count; i++)
        inputs.bls_message[i] = (API(bls_message)){inputs.bytes + i % 256, MESSAGE_BYTES};
#endif
    scratch_len = larger(API(g1_msm_scratch_bytes)(count), API(g2_msm_scratch_bytes)(count));
    scratch = allocate(scratch_len);
    output = allocate(INPUT_BYTES + sizeof(API(g2_prepared)) + count * sizeof(API(g2)));
}
