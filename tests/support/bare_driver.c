/* Runs the calls on standard input on every backend, with each object against a guard page, first below it and then
 * above it. Everything is a 64-bit word. A call is: function, n, the number of objects, the number of parameters,
 * each object's length and words, and each parameter's object and offset. Every run answers with all objects. */
#define _DEFAULT_SOURCE
#include "bare.c"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { most_objects = 8, region_bytes = 1 << 16, region_words = region_bytes / 8 };
enum { backend_count = sizeof backend_names / sizeof *backend_names };

static uint64_t next_word(void)
{
    uint64_t word;

    if (fread(&word, sizeof word, 1, stdin) != 1) exit(0);
    return word;
}

static uint64_t *guarded_region(void)
{
    char *start = mmap(NULL, 3 * region_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (start == MAP_FAILED || mprotect(start + region_bytes, region_bytes, PROT_READ | PROT_WRITE)) abort();
    return (void *)(start + region_bytes);
}

static void answer_call(uint64_t *const *regions, const bool *runs)
{
    static uint64_t given[most_objects][region_words];
    const size_t function = next_word(), n = next_word(), objects = next_word(), parameters = next_word();
    size_t lengths[most_objects], owners[most_objects], offsets[most_objects];

    for (size_t i = 0; i < objects; i++) {
        lengths[i] = next_word();
        for (size_t j = 0; j < lengths[i]; j++) given[i][j] = next_word();
    }
    for (size_t i = 0; i < parameters; i++) {
        owners[i] = next_word();
        offsets[i] = next_word();
    }
    for (int run = 0; run < 2 * backend_count; run++) {
        uint64_t *starts[most_objects];
        void *pointers[most_objects];

        if (!runs[run / 2]) continue;
#ifdef BARE_DETECTS_BACKEND
        backend_cached = backend_portable + run / 2; /* backend_force would ask the CPU again, which is slow */
#endif
        for (size_t i = 0; i < objects; i++) {
            starts[i] = regions[i] + (run % 2 ? region_words - lengths[i] : 0);
            memcpy(starts[i], given[i], 8 * lengths[i]);
        }
        for (size_t i = 0; i < parameters; i++) pointers[i] = starts[owners[i]] + offsets[i];
        bare_call(function, pointers, n);
        for (size_t i = 0; i < objects; i++) fwrite(starts[i], 8, lengths[i], stdout);
    }
}

int main(void)
{
    uint64_t *regions[most_objects];
    bool runs[backend_count];

    for (int i = 0; i < most_objects; i++) regions[i] = guarded_region();
    for (int i = 0; i < backend_count; i++) {
        runs[i] = backend_force(backend_names[i]);
        if (runs[i]) printf("%s ", backend_names[i]);
    }
    putchar('\n');
    for (;;) answer_call(regions, runs);
}
