/* libFuzzer targets for one library. `--decoders` or `--backends` picks one; libFuzzer leaves such options alone. */
#include "shim-subject.h"

#include <stdio.h>
#include <stdlib.h>

#include "input.h"

#include "backends.h"
#include "decoders.h"

static void (*target)(stream *in);

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    for (int i = 1; i < *argc; i++) {
        if (strcmp((*argv)[i], "--decoders") == 0)
            target = fuzz_decoders;
        if (strcmp((*argv)[i], "--backends") == 0)
            target = fuzz_backends;
    }
    REQUIRE(target);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    stream in = {data, len, 0};
    if (len)
        target(&in);
    return 0;
}
