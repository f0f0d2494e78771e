/* replay [BACKEND...] < VECTORS
 * The harness's comparison in plain C, linked with shim.c. Prints BACKEND/OPERATION for each case, and after a tab
 * what went wrong. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "abi.h"

enum { OPERATION, KIND, LABEL, INPUTS, OUTPUTS, FIELDS, NO_BACKEND = 3 };

typedef struct {
    shim_bytes *values;
    size_t count;
} list;

typedef struct {
    list expected;
    bool differs;
} comparison;

static uint8_t digit(char c)
{
    return (uint8_t)(c <= '9' ? c - '0' : c - 'a' + 10);
}

/* Decodes in place. */
static list from_hex(char *text)
{
    list result = {NULL, 0};
    for (char *end; (end = strchr(text, ',')) != NULL; text = end + 1) {
        const shim_bytes value = {(uint8_t *)text, (size_t)(end - text) / 2};
        for (size_t i = 0; i < value.len; i++)
            ((uint8_t *)text)[i] = (uint8_t)(digit(text[2 * i]) << 4 | digit(text[2 * i + 1]));
        if (!(result.values = realloc(result.values, (result.count + 1) * sizeof value)))
            abort();
        result.values[result.count++] = value;
    }
    return result;
}

static void compare(void *context, const uint8_t *data, size_t len)
{
    comparison *state = context;
    const shim_bytes *next = state->expected.values;
    if (!state->expected.count || next->len != len || (len && memcmp(next->data, data, len) != 0)) {
        state->differs = true;
        return;
    }
    state->expected.values++;
    state->expected.count--;
}

static void replay(const char *backend, char *const *fields, list inputs, list outputs)
{
    const char *fault = NULL;
    unsigned offered = 1u << SHIM_APART;
    for (unsigned placement = 0; placement < SHIM_PLACEMENTS && !fault; placement++) {
        comparison state = {outputs, false};
        shim_call call = {inputs.values, inputs.count, compare, &state, placement, 0, NULL};
        if (!(offered >> placement & 1))
            continue;
        if (shim_run(fields[OPERATION], &call))
            fault = call.error                              ? call.error
                    : state.differs || state.expected.count ? "differs from the reference"
                                                            : NULL;
        else if (strcmp(fields[KIND], "internal") == 0)
            return;
        else
            fault = "the library has no such operation";
        offered |= call.offered;
    }
    printf(fault ? "%s/%s\t%s: %s\n" : "%s/%s\n", backend, fields[OPERATION], fields[LABEL], fault);
}

/* Switches to the backend, if it is wanted and can run. */
static bool choose(const char *backend, char **wanted)
{
    bool is_wanted = *wanted == NULL;
    for (; *wanted; wanted++)
        is_wanted |= strcmp(*wanted, backend) == 0;
    return is_wanted && shim_force_backend(backend);
}

int main(int argc, char **argv)
{
    const char *backends[16];
    size_t backend_count = 0, capacity = 0;
    char *line = NULL;
    for (size_t i = 0; argc > 0 && shim_backend_name(i); i++)
        if (choose(shim_backend_name(i), argv + 1))
            backends[backend_count++] = shim_backend_name(i);
    if (backend_count == 0)
        return NO_BACKEND;
    while (getline(&line, &capacity, stdin) > 0) {
        char *fields[FIELDS] = {line};
        for (int i = 1; i < FIELDS; i++) {
            if (!(fields[i] = strchr(fields[i - 1], '\t')))
                abort();
            *fields[i]++ = '\0';
        }
        const list inputs = from_hex(fields[INPUTS]), outputs = from_hex(fields[OUTPUTS]);
        for (size_t i = 0; i < backend_count && shim_force_backend(backends[i]); i++)
            replay(backends[i], fields, inputs, outputs);
        free(inputs.values);
        free(outputs.values);
    }
    free(line);
    return 0;
}
