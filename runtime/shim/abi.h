/* What a curve's shim exports. It is the same for every curve, so the harness is compiled only once. */
#ifndef SHIM_ABI_H
#define SHIM_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const uint8_t *data;
    size_t len;
} shim_bytes;

/* Where an operation's output lies. The caller repeats a call for each placement that the operation offers. */
enum { SHIM_APART, SHIM_OVER_FIRST, SHIM_OVER_SECOND, SHIM_OVER_BOTH, SHIM_PLACEMENTS };

typedef struct {
    const shim_bytes *inputs; /* those not yet taken */
    size_t input_count;
    void (*give)(void *context, const uint8_t *data, size_t len); /* receives each output */
    void *context;
    unsigned placement;
    unsigned offered;  /* set by the operation: bit i stands for placement i */
    const char *error; /* set by the operation when a check of its own fails */
} shim_call;

/* Returns false when there is no such operation. */
bool shim_run(const char *operation, shim_call *call);

/* Each returns null past the end of its list. */
const char *shim_operation_name(size_t index);
const char *shim_backend_name(size_t index);

/* Returns false when this build or this CPU lacks the backend. */
bool shim_force_backend(const char *name);

/* The same without asking the CPU, for Valgrind, which runs instructions that it does not announce. */
bool shim_assume_backend(const char *name);

#ifdef __cplusplus
}
#endif

#endif
