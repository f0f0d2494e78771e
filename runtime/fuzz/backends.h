/* Every backend gives each routine the same result modulo p, within the bound on stored values, for any stored inputs.
 * The first two bytes pick the routine. fuzz-routines.h has ROUTINE(name, outputs, arguments) for each of them. */

enum { MOST_PARAMETERS = 6, MOST_COEFFICIENTS = 64 + 16 * GT_DEGREE };

typedef fp operand[MOST_COEFFICIENTS];

#define ROUTINE(name, outputs, ...)         \
    static void call_##name(void *const *p) \
    {                                       \
        name(__VA_ARGS__);                  \
    }
#include "fuzz-routines.h"
#undef ROUTINE

#define ROUTINE(name, outputs, ...) {#name, outputs, call_##name},
static const struct {
    const char *name;
    size_t outputs;
    void (*call)(void *const *);
} routines[] = {
#include "fuzz-routines.h"
};

static const fp stored_max = {{STORED_MAX}};

__attribute__((no_sanitize("coverage"))) static bool is_storable(const fp *a)
{
    size_t i = FIELD_LIMBS - 1;
    while (i > 0 && a->limb[i] == stored_max.limb[i])
        i--;
    return a->limb[i] <= stored_max.limb[i];
}

/* A byte picks each limb: one of those that make carries travel, or one that the following bytes decide. */
__attribute__((no_sanitize("coverage"))) static void next_element(stream *in, fp *out)
{
    const uint8_t kind = next_byte(in);
    for (size_t i = 0; i < FIELD_LIMBS; i++) {
        const uint64_t edges[] = {0, UINT64_MAX, modulus_limbs[i], stored_max.limb[i]};
        const uint8_t pick = kind < 128 ? kind & 3 : next_byte(in);
        out->limb[i] = pick < 128 ? edges[pick & 3] : (pick + 256u * next_byte(in) + (kind << 16)) * 0x9e3779b97f4a7c15;
    }
    out->limb[0] -= kind >> 2 & 1;
    if (!is_storable(out))
        out->limb[FIELD_LIMBS - 1] %= stored_max.limb[FIELD_LIMBS - 1];
}

static void fuzz_backends(stream *in)
{
    static operand inputs[MOST_PARAMETERS], expected[MOST_PARAMETERS], actual[MOST_PARAMETERS];
    const size_t low = next_byte(in), index = (low + 256u * next_byte(in)) % (sizeof routines / sizeof *routines);
    const size_t outputs = routines[index].outputs;
    for (size_t i = 0; i < MOST_COEFFICIENTS; i++)
        for (size_t j = outputs; j < MOST_PARAMETERS; j++)
            next_element(in, &inputs[j][i]);
    for (size_t backend = 0; backend < sizeof backend_names / sizeof *backend_names; backend++) {
        operand *results = backend ? actual : expected;
        void *arguments[MOST_PARAMETERS];
        if (!backend_force(backend_names[backend]))
            continue;
        for (size_t j = 0; j < MOST_PARAMETERS; j++)
            arguments[j] = j < outputs ? memset(results[j], 0, sizeof(operand)) : inputs[j];
        routines[index].call(arguments);
        for (size_t j = 0; j < outputs; j++) {
            for (size_t i = 0; i < MOST_COEFFICIENTS; i++) {
                const bool is_same = memcmp(&results[j][i], &expected[j][i], sizeof(fp)) == 0;
                if (is_storable(&results[j][i]) && (is_same || fp_equal(&results[j][i], &expected[j][i])))
                    continue;
                fprintf(stderr, "%s is wrong on %s\n", routines[index].name, backend_names[backend]);
                abort();
            }
        }
    }
}
