/* Checks that e(aP, bQ) = e(P, Q)^(ab) on any generated curve:
 *
 *   cc -O2 -DCURVE=NAME -DCURVE_HEADER='"NAME.h"' -Iout/NAME pairing.c out/NAME/NAME.c out/NAME/NAME_asm.S
 *
 * A program for one curve needs no macros: it includes NAME.h and calls NAME_pairing. */
#include <stdio.h>

#include CURVE_HEADER

#define JOIN(prefix, name) prefix##_##name
#define PREFIXED(prefix, name) JOIN(prefix, name)
#define API(name) PREFIXED(CURVE, name)

int main(void)
{
    API(scalar) a, b, ab;
    API(g1) p, ap;
    API(g2) q, bq;
    API(gt) left, right;

    API(scalar_from_u64)(&a, 2026);
    API(scalar_from_u64)(&b, 381);
    API(scalar_mul)(&ab, &a, &b);
    API(g1_generator)(&p);
    API(g2_generator)(&q);

    API(g1_mul)(&ap, &p, &a);
    API(g2_mul)(&bq, &q, &b);
    API(pairing)(&left, &ap, &bq);

    API(pairing)(&right, &p, &q);
    API(gt_pow)(&right, &right, &ab);

    bool holds = API(gt_equal)(&left, &right) && !API(gt_is_one)(&left);
    printf("e(aP, bQ) = e(P, Q)^(ab) %s, on the %s backend\n", holds ? "holds" : "FAILS", API(backend)());
    return holds ? 0 : 1;
}
