/* Reads requests of seven slots (a kernel's number and six operands), and answers each with one slot. */
#include <stdint.h>
#include <stdio.h>

enum { SLOT_LIMBS = 66 };

extern void (*const kernels[])(uint64_t *, uint64_t *, uint64_t *, uint64_t *, uint64_t *, uint64_t *, uint64_t *);

int main(void)
{
    uint64_t in[7][SLOT_LIMBS];
    while (fread(in, sizeof in, 1, stdin)) {
        uint64_t out[SLOT_LIMBS] = {0};
        kernels[in[0][0]](out, in[1], in[2], in[3], in[4], in[5], in[6]);
        fwrite(out, sizeof out, 1, stdout);
    }
    return 0;
}
