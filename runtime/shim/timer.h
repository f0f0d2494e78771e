/* How a benchmark is defined. The operation time_NAME takes a count, makes that many calls while `i` rotates over the
 * samples, and gives the thread's CPU time in nanoseconds and then the last result, to compare with a peer's. */
#include <time.h>

enum { SHIM_SAMPLES = 8 };

static struct {
    API(scalar) scalar[SHIM_SAMPLES];
    API(g1) g1[SHIM_SAMPLES];
    API(g2) g2[SHIM_SAMPLES];
    API(gt) gt[SHIM_SAMPLES];
    API(miller) miller[SHIM_SAMPLES];
    uint8_t message[SHIM_SAMPLES][32];
} shim_sample;

/* Takes a scalar and a point of each group for every sample. Message i is 32 bytes of value i. */
OPERATION(time_setup)
{
    for (size_t i = 0; i < SHIM_SAMPLES; i++) {
        take_scalar(call, &shim_sample.scalar[i]);
        take_g1(call, &shim_sample.g1[i]);
        take_g2(call, &shim_sample.g2[i]);
        API(miller_loop)(&shim_sample.miller[i], &shim_sample.g1[i], &shim_sample.g2[i], 1);
        API(final_exp)(&shim_sample.gt[i], &shim_sample.miller[i]);
        memset(shim_sample.message[i], (int)i, sizeof shim_sample.message[i]);
    }
}

SHIM_HELPER uint64_t shim_thread_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

#define SAMPLE(type) (&shim_sample.type[i])
#define NEXT_SAMPLE(type) (&shim_sample.type[(i + 1) % SHIM_SAMPLES])
#define MESSAGE shim_sample.message[i], sizeof shim_sample.message[i]
#define MUST_SUCCEED(status) shim_require(call, (status) == MACRO(OK), "a call that was being timed failed")

/* The barrier makes the compiler compute `out` on every turn. */
#define TIME(statement)                                                        \
    do {                                                                       \
        uint64_t count = take_number(call), start = shim_thread_nanoseconds(); \
        for (uint64_t turn = 0; turn < count; turn++) {                        \
            size_t i = turn % SHIM_SAMPLES;                                    \
            statement;                                                         \
            __asm__ volatile("" : : "r"(&out), "r"(i) : "memory");             \
        }                                                                      \
        give_number(call, shim_thread_nanoseconds() - start);                  \
    } while (0)

/* Times a statement that writes `out`. `setup` comes first, and is not timed. */
#define TIME_AFTER(name, type, setup, statement) \
    OPERATION(time_##name)                       \
    {                                            \
        API(type) out = shim_sample.type[0];     \
        setup;                                   \
        TIME(statement);                         \
        give_##type(call, &out);                 \
    }

#define TIME_VALUE(name, type, statement) TIME_AFTER(name, type, (void)0, statement)
#define TIME_CALL(type, function, ...) TIME_VALUE(function, type, API(function)(&out, __VA_ARGS__))

#define TIME_VERDICT(name, verdict) \
    OPERATION(time_##name)          \
    {                               \
        bool out = false;           \
        TIME(out = verdict);        \
        give_number(call, out);     \
    }

/* The statement writes at most `size` bytes to `out`. */
#define TIME_BYTES(name, size, statement)  \
    OPERATION(time_##name)                 \
    {                                      \
        uint8_t out[size] = {0};           \
        TIME(statement);                   \
        give_bytes(call, out, sizeof out); \
    }

/* Times a function that reads `in`, where `writer` has put sample i's `size` bytes. */
#define TIME_READER(name, type, size, writer, reader)             \
    OPERATION(time_##name)                                        \
    {                                                             \
        uint8_t *all = shim_allocate(SHIM_SAMPLES * (size)), *in; \
        API(type) out = shim_sample.type[0];                      \
        for (size_t i = 0; i < SHIM_SAMPLES; i++) {               \
            in = all + i * (size);                                \
            writer;                                               \
        }                                                         \
        TIME(in = all + i * (size); MUST_SUCCEED(reader));        \
        give_##type(call, &out);                                  \
    }

#define TIME_ENCODER(type, encode, size) TIME_BYTES(type##_##encode, size, API(type##_##encode)(out, SAMPLE(type)))
#define TIME_DECODER(name, type, encode, decode, size) \
    TIME_READER(name, type, size, API(type##_##encode)(in, SAMPLE(type)), API(type##_##decode)(&out, in, size))
