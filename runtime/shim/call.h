/* How an operation is defined, takes its inputs, places its output and gives its results. */

#define SHIM_HELPER __attribute__((unused, noinline)) static

typedef struct shim_operation {
    const char *name;
    void (*run)(shim_call *call);
    struct shim_operation *next;
} shim_operation;

static shim_operation *shim_operations;

SHIM_HELPER void shim_register(shim_operation *entry)
{
    shim_operation **end = &shim_operations;
    while (*end)
        end = &(*end)->next;
    *end = entry;
}

/* Starts the definition of an operation, whose body sees `call`. Vectors refer to it by this name. */
#define OPERATION(name)                                                 \
    static void shim_run_##name(shim_call *call);                       \
    __attribute__((constructor)) static void shim_register_##name(void) \
    {                                                                   \
        static shim_operation entry = {#name, shim_run_##name, NULL};   \
        shim_register(&entry);                                          \
    }                                                                   \
    static void shim_run_##name(shim_call *call)

SHIM_HELPER bool shim_require(shim_call *call, bool holds, const char *error)
{
    if (!holds && !call->error)
        call->error = error;
    return holds;
}

static void **shim_blocks;
static size_t shim_block_count;

/* Memory full of junk that lasts until the operation returns. Size 0 gives null, which the API must accept. */
SHIM_HELPER void *shim_allocate(size_t size)
{
    if (size == 0)
        return NULL;
    void *block = malloc(size);
    shim_blocks = realloc(shim_blocks, (shim_block_count + 1) * sizeof *shim_blocks);
    if (!block || !shim_blocks)
        abort();
    shim_blocks[shim_block_count++] = block;
    return memset(block, 0xa5, size);
}

static void shim_release(void)
{
    while (shim_block_count)
        free(shim_blocks[--shim_block_count]);
    free(shim_blocks);
    shim_blocks = NULL;
}

/* The next input, in a block of its exact size so that a sanitizer sees any read past its end. */
SHIM_HELPER shim_bytes take_bytes(shim_call *call)
{
    shim_bytes input = {NULL, 0};
    if (shim_require(call, call->input_count > 0, "the operation needs more inputs")) {
        input.len = call->inputs->len;
        if (input.len)
            input.data = memcpy(shim_allocate(input.len), call->inputs->data, input.len);
        call->inputs++;
        call->input_count--;
    }
    return input;
}

/* The next input, which must have this length. */
SHIM_HELPER const uint8_t *take_exactly(shim_call *call, size_t len)
{
    shim_bytes input = take_bytes(call);
    if (shim_require(call, input.len == len, "an input has the wrong length"))
        return input.data;
    return memset(shim_allocate(len + 1), 0, len);
}

SHIM_HELPER uint64_t shim_load_word(const uint8_t *in)
{
    uint64_t word = 0;
    for (int i = 0; i < 8; i++)
        word = word << 8 | in[i];
    return word;
}

SHIM_HELPER void shim_store_word(uint8_t *out, uint64_t word)
{
    for (int i = 7; i >= 0; i--, word >>= 8)
        out[i] = (uint8_t)word;
}

SHIM_HELPER uint64_t take_number(shim_call *call)
{
    return shim_load_word(take_exactly(call, 8));
}

SHIM_HELPER void give_bytes(shim_call *call, const uint8_t *data, size_t len)
{
    call->give(call->context, data, len);
}

/* A count, a verdict or a status. */
SHIM_HELPER void give_number(shim_call *call, uint64_t number)
{
    uint8_t bytes[8];
    shim_store_word(bytes, number);
    give_bytes(call, bytes, sizeof bytes);
}

/* Gives a mask as the number 0 or 1, and returns it. */
SHIM_HELPER bool give_mask(shim_call *call, uint64_t mask)
{
    shim_require(call, mask == 0 || mask == UINT64_MAX, "a mask is neither zero nor all ones");
    give_number(call, mask & 1);
    return mask != 0;
}

/* Where to write an output of this size: in fresh memory, or over an input of the same type (null when there is none).
 * The harness runs the case once for each choice. */
SHIM_HELPER void *place_output(shim_call *call, size_t size, void *first, void *second)
{
    call->offered |= (first ? 1u << SHIM_OVER_FIRST : 0) | (second ? 1u << SHIM_OVER_SECOND : 0);
    if (call->placement == SHIM_APART)
        return shim_allocate(size);
    return call->placement == SHIM_OVER_SECOND ? second : first;
}

/* The second input to pass. When it has the bytes of the first, one run passes a single object as all three. */
SHIM_HELPER void *place_second(shim_call *call, size_t size, void *first, void *second)
{
    if (call->placement == SHIM_APART && memcmp(first, second, size) == 0)
        call->offered |= 1u << SHIM_OVER_BOTH;
    return call->placement == SHIM_OVER_BOTH ? first : second;
}
