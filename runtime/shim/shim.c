/* One generated library behind the interface of abi.h. Including the library's source reaches its static functions.
 *
 * pairsmith writes the two files that differ by curve. shim-subject.h includes the library and defines
 *   API(name), MACRO(NAME)    the library's prefixed names
 *   HAS_name                  for each function of the library, public ones without their prefix
 *   G2_DEGREE, GT_DEGREE      the degrees of those fields, and G2_FIELD(mul) for the functions of G2's field
 *   FIELD_LIMBS, STORED_MAX   the size of a stored base-field element and the limbs of its bound
 * shim-operations.h includes each file of operations/, and then lists the library's field functions. */
#define _POSIX_C_SOURCE 200809L

#include "shim-subject.h"

#include <stdlib.h>
#include <string.h>

#include "abi.h"
#include "call.h"
#include "values.h"

#include "shim-operations.h"

bool shim_run(const char *operation, shim_call *call)
{
    for (const shim_operation *entry = shim_operations; entry; entry = entry->next) {
        if (strcmp(entry->name, operation) == 0) {
            call->offered = 1u << SHIM_APART;
            call->error = NULL;
            entry->run(call);
            shim_require(call, call->input_count == 0, "the operation left an input unread");
            shim_release();
            return true;
        }
    }
    return false;
}

const char *shim_operation_name(size_t index)
{
    const shim_operation *entry = shim_operations;
    for (; entry && index; index--)
        entry = entry->next;
    return entry ? entry->name : NULL;
}

const char *shim_backend_name(size_t index)
{
    return index < sizeof backend_names / sizeof *backend_names ? backend_names[index] : NULL;
}

bool shim_force_backend(const char *name)
{
    return backend_force(name);
}

bool shim_assume_backend(const char *name)
{
#ifdef DETECTS_BACKEND
    for (size_t i = 0; shim_backend_name(i); i++)
        if (strcmp(name, shim_backend_name(i)) == 0)
            backend_cached = backend_portable + (int)i;
#endif
    return strcmp(name, API(backend)()) == 0;
}
