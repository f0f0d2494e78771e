/* Calls each public function of a library, and prints its name and a figure.
 *
 *   probe backends                          1 for each backend that this CPU can run
 *   probe stack BACKEND N [FUNCTION...]     the bytes of stack that it took, with arrays of N entries
 *   probe residue BACKEND N [FUNCTION...]   how many of the bytes that it left there depend on scalars and bytes given
 *   probe secrets BACKEND N [FUNCTION...]   under Valgrind: how often a branch or an address depended on its inputs
 *
 * pairsmith writes probe-subject.h, which includes the library's headers, and probe-functions.h, which has
 * FUNCTION(name, claims constant time, statements) for each function that they declare. */
#define _POSIX_C_SOURCE 200809L

#include "probe-subject.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../shim/abi.h"
#include "inputs.h"

typedef struct {
    const char *name;
    bool claims_constant_time;
    void (*call)(void);
} function;

static volatile uintptr_t sink;

#define FUNCTION(name, claim, ...) \
    static void call_##name(void)  \
    {                              \
        __VA_ARGS__                \
    }
#include "probe-functions.h"
#undef FUNCTION

#define FUNCTION(name, claim, ...) {#name, claim, call_##name},
static const function functions[] = {
#include "probe-functions.h"
};

#ifdef UNDER_VALGRIND
#include <valgrind/memcheck.h>

/* Memcheck reports every branch and address that depends on undefined memory, whatever values it holds. */
static size_t measure(const function *subject)
{
    const size_t errors = VALGRIND_COUNT_ERRORS;
    if (!RUNNING_ON_VALGRIND)
        abort();
    fprintf(stderr, "calling %s\n", subject->name);
    for (size_t i = 0; i < secret_count; i++)
        (void)VALGRIND_MAKE_MEM_UNDEFINED(secrets[i].data, secrets[i].len);
    subject->call();
    return VALGRIND_COUNT_ERRORS - errors;
}
#else
enum { PAINT = 0xc5, ALIGNMENT = 1 << 16, STACK_BYTES = (4 * MACRO(MAX_STACK_BYTES) / ALIGNMENT + 16) * ALIGNMENT };

static void *stack;
static uint8_t left[STACK_BYTES]; /* the stack as the last call left it */
static size_t peak;

/* Calls nothing else, which would overwrite the frames. */
static void *call_on_thread(void *subject)
{
    const volatile uint8_t *bytes = stack;
    const size_t top = (uintptr_t)&subject - (uintptr_t)stack;
    size_t deepest = 0;
    ((const function *)subject)->call();
    while (bytes[deepest] == PAINT)
        deepest++;
    peak = top - deepest;
    for (size_t i = 0; i < peak; i++)
        left[i] = bytes[top - 1 - i];
    return NULL;
}

/* Runs the function on a painted stack, always the same one, and finds the deepest byte that changed. */
static size_t measure(const function *subject)
{
    pthread_attr_t attributes;
    pthread_t thread;
    memset(left, PAINT, STACK_BYTES);
    if ((!stack && posix_memalign(&stack, ALIGNMENT, STACK_BYTES)) || pthread_attr_init(&attributes) ||
        pthread_attr_setstack(&attributes, memset(stack, PAINT, STACK_BYTES), STACK_BYTES) ||
        pthread_create(&thread, &attributes, call_on_thread, (void *)subject) || pthread_join(thread, NULL))
        abort();
    pthread_attr_destroy(&attributes);
    return peak;
}

/* Runs it with other secrets at the same addresses, and counts the bytes of stack that ever differ. */
static size_t residue(const function *subject)
{
    enum { ROUNDS = 4 };
    uint8_t *first = allocate(STACK_BYTES), *differs = allocate(STACK_BYTES);
    size_t total = 0;
    measure(subject);
    memcpy(first, left, STACK_BYTES);
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < INPUT_BYTES; i++)
            inputs.bytes[i] = (uint8_t)(inputs.bytes[i] * 5 + 2 * i + 1);
        for (size_t i = 0; i < OFFSETS; i++)
            API(scalar_reduce)(&inputs.scalar[i], inputs.bytes + i, MESSAGE_BYTES);
        measure(subject);
        for (size_t i = 0; i < STACK_BYTES; i++)
            differs[i] |= first[i] != left[i];
    }
    for (size_t i = 0; i < STACK_BYTES; i++)
        total += differs[i];
    free(first);
    free(differs);
    return total;
}
#endif

static bool is_among(const char *name, char **names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        for (size_t i = 0; shim_backend_name(i); i++)
            printf("%s %d\n", shim_backend_name(i), shim_force_backend(shim_backend_name(i)));
        return 0;
    }
    if (argc < 4 || !shim_assume_backend(argv[2]))
        return 2;
    const bool claims_only = strcmp(argv[1], "secrets") == 0;
    size_t (*figure)(const function *) = measure;
#ifndef UNDER_VALGRIND
    if (strcmp(argv[1], "residue") == 0)
        figure = residue;
#endif
    prepare_inputs(strtoul(argv[3], NULL, 10));
    for (const function *subject = functions; subject < functions + sizeof functions / sizeof *functions; subject++)
        if (argc > 4 ? is_among(subject->name, argv + 4) : subject->claims_constant_time || !claims_only)
            printf("%s %zu\n", subject->name, figure(subject));
    return 0;
}
