/* Prints the name of each routine of routines.h that breaks the calling convention. */
#include <stdint.h>
#include <stdio.h>

uint64_t call_checked(void (*routine)(void), void *const *arguments);

static uint64_t memory[6][1 << 14];
static void *const arguments[6] = {memory[0], memory[1], memory[2], memory[3], memory[4], memory[5]};

#define ROUTINE(name)                      \
    {                                      \
        void name(void);                   \
        if (call_checked(name, arguments)) \
            puts(#name);                   \
    }

int main(void)
{
#include "routines.h"
    return 0;
}
