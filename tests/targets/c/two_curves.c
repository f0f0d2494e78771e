/* Two curves in one file, valid as C and as C++, whose very first calls come from several threads at once. */
#include <pthread.h>
#include <stdio.h>

#include "toy_bls12.h"
#include "toy_bn.h"

/* Whether e([s]P, Q) = e(P, Q)^s, and that is not 1. */
#define BILINEAR(curve)                                                      \
    static bool curve##_bilinear(uint64_t n)                                 \
    {                                                                        \
        curve##_scalar s;                                                    \
        curve##_g1 p;                                                        \
        curve##_g2 q;                                                        \
        curve##_gt left, right;                                              \
        curve##_scalar_from_u64(&s, n);                                      \
        curve##_g1_generator(&p);                                            \
        curve##_g2_generator(&q);                                            \
        curve##_pairing(&right, &p, &q);                                     \
        curve##_gt_pow(&right, &right, &s);                                  \
        curve##_g1_mul(&p, &p, &s);                                          \
        curve##_pairing(&left, &p, &q);                                      \
        return curve##_gt_equal(&left, &right) && !curve##_gt_is_one(&left); \
    }

BILINEAR(toy_bn)
BILINEAR(toy_bls12)

enum { THREADS = 4 };

static void *work(void *holds)
{
    for (uint64_t n = 2; n < 6; n++)
        *(int *)holds += toy_bn_bilinear(n) && toy_bls12_bilinear(n);
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    int holds[THREADS] = {0}, total = 0;
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, work, &holds[i]))
            return 1;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        total += holds[i];
    }
    printf("%d of %d hold\n", total, 4 * THREADS);
    return 0;
}
