/* What the protocol examples share. They are EXAMPLES of the API, not vetted protocols: do not deploy them.
 *
 *   cc -O2 -DCURVE=NAME -DCURVE_UPPER=NAME_IN_UPPER_CASE -DCURVE_HEADER='"NAME.h"' -Iout/NAME EXAMPLE.c
 * out/NAME/NAME*.[cS]
 *
 * Each runs its protocol, then alters what is sent and expects a refusal. It exits with 0 if all goes as it should.
 * A program for one curve needs no macros: it includes NAME.h and calls NAME_pairing for API(pairing). */
#define _POSIX_C_SOURCE 199309L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include CURVE_HEADER

#define JOIN(prefix, name) prefix##_##name
#define PREFIXED(prefix, name) JOIN(prefix, name)
#define API(name) PREFIXED(CURVE, name)

/* The library's macros, whose prefix is in upper case. */
#define MACRO(name) PREFIXED(CURVE_UPPER, name)
#define OK(status) ((status) == MACRO(OK))

typedef API(scalar) scalar;
typedef API(g1) g1;
typedef API(g2) g2;
typedef API(gt) gt;

/* A string as the two arguments that the API takes. */
#define TEXT(string) (const uint8_t *)(string), strlen(string)

static inline void expect(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "FAILED: %s\n", what);
        exit(1);
    }
}

static inline void expect_refusal(bool accepted, const char *what)
{
    expect(!accepted, what);
    printf("refused\t%s\n", what);
}

static inline void report_size(const char *what, size_t bytes)
{
    printf("bytes\t%s\t%zu\n", what, bytes);
}

static inline double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Runs a step that must succeed: once to warm the caches, and once more against the clock. */
#define STEP(what, succeeds)                                              \
    do {                                                                  \
        double start = 0;                                                 \
        for (int run = 0; run < 2; run++) {                               \
            start = microseconds();                                       \
            expect(succeeds, what);                                       \
        }                                                                 \
        printf("microseconds\t%s\t%.2f\n", what, microseconds() - start); \
    } while (0)

static inline void random_bytes(uint8_t *out, size_t len)
{
    static FILE *source;
    if (!source)
        source = fopen("/dev/urandom", "rb");
    expect(source && fread(out, 1, len, source) == len, "reading /dev/urandom");
}

static inline void random_scalar(scalar *out)
{
    uint8_t bytes[2 * MACRO(SCALAR_BYTES)];
    do {
        random_bytes(bytes, sizeof bytes);
        API(scalar_reduce)(out, bytes, sizeof bytes);
    } while (API(scalar_is_zero)(out));
    API(wipe)(bytes, sizeof bytes);
}

/* Received points must be in the group, and no protocol here has a use for the identity. */
static inline bool receive_g1(g1 *out, const uint8_t in[MACRO(G1_BYTES)])
{
    return OK(API(g1_decode)(out, in, MACRO(G1_BYTES))) && !API(g1_is_identity)(out);
}

static inline bool receive_g2(g2 *out, const uint8_t in[MACRO(G2_BYTES)])
{
    return OK(API(g2_decode)(out, in, MACRO(G2_BYTES))) && !API(g2_is_identity)(out);
}
