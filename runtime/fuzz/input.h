/* The fuzzer's bytes as an endless stream, and how a target reports a fault. */

typedef struct {
    const uint8_t *data;
    size_t len, position;
} stream;

static uint8_t next_byte(stream *in)
{
    return in->len ? in->data[in->position++ % in->len] : 0;
}

#define REQUIRE(condition)                                                           \
    do {                                                                             \
        if (!(condition)) {                                                          \
            fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition); \
            abort();                                                                 \
        }                                                                            \
    } while (0)
