/* Pairings. A Miller loop's value is private, so it is compared after the final exponentiation. */

typedef struct {
    size_t n;
    API(g1) *p;
    API(g2) *q;
} shim_pairs;

SHIM_HELPER shim_pairs take_pairs(shim_call *call, size_t n)
{
    shim_pairs pairs = {n, shim_allocate(n * sizeof(API(g1))), shim_allocate(n * sizeof(API(g2)))};
    for (size_t i = 0; i < n; i++) {
        take_g1(call, &pairs.p[i]);
        take_g2(call, &pairs.q[i]);
    }
    return pairs;
}

SHIM_HELPER shim_pairs take_counted_pairs(shim_call *call)
{
    return take_pairs(call, (size_t)take_number(call));
}

SHIM_HELPER void give_miller(shim_call *call, const API(miller) *f)
{
    API(gt) out;
    API(final_exp)(&out, f);
    give_gt(call, &out);
}

OPERATION(pairing)
{
    shim_pairs pairs = take_pairs(call, 1);
    API(gt) out;
    API(pairing)(&out, pairs.p, pairs.q);
    give_gt(call, &out);
}

OPERATION(pairing_product)
{
    shim_pairs pairs = take_counted_pairs(call);
    API(gt) out;
    API(pairing_product)(&out, pairs.p, pairs.q, pairs.n);
    give_gt(call, &out);
}

OPERATION(pairing_check)
{
    shim_pairs pairs = take_counted_pairs(call);
    give_number(call, API(pairing_check)(pairs.p, pairs.q, pairs.n));
}

OPERATION(miller_loop)
{
    shim_pairs pairs = take_counted_pairs(call);
    API(miller) f;
    API(miller_loop)(&f, pairs.p, pairs.q, pairs.n);
    give_miller(call, &f);
}

OPERATION(miller_mul)
{
    shim_pairs pairs = take_pairs(call, 2);
    API(miller) a, b, *out = place_output(call, sizeof a, &a, &b);
    API(miller_loop)(&a, &pairs.p[0], &pairs.q[0], 1);
    API(miller_loop)(&b, &pairs.p[1], &pairs.q[1], 1);
    API(miller_mul)(out, &a, place_second(call, sizeof a, &a, &b));
    give_miller(call, out);
}

/* Writes an element of GF(p^k) over the start of an empty product, whose denominator, if it keeps one, stays 1. */
OPERATION(final_exp)
{
    TAKE(gt, value);
    API(miller) f;
    API(miller_loop)(&f, NULL, NULL, 0);
    memcpy(&f, &value, sizeof value);
    give_miller(call, &f);
}

SHIM_HELPER API(g2_prepared) *shim_prepare(shim_pairs pairs)
{
    API(g2_prepared) *prepared = shim_allocate(pairs.n * sizeof *prepared);
    for (size_t i = 0; i < pairs.n; i++)
        API(g2_prepare)(&prepared[i], &pairs.q[i]);
    return prepared;
}

OPERATION(pairing_prepared)
{
    shim_pairs pairs = take_pairs(call, 1);
    API(gt) out;
    API(pairing_prepared)(&out, pairs.p, shim_prepare(pairs));
    give_gt(call, &out);
}

OPERATION(pairing_product_prepared)
{
    shim_pairs pairs = take_counted_pairs(call);
    API(gt) out;
    API(pairing_product_prepared)(&out, pairs.p, shim_prepare(pairs), pairs.n);
    give_gt(call, &out);
}

OPERATION(pairing_check_prepared)
{
    shim_pairs pairs = take_counted_pairs(call);
    give_number(call, API(pairing_check_prepared)(pairs.p, shim_prepare(pairs), pairs.n));
}

OPERATION(miller_loop_prepared)
{
    shim_pairs pairs = take_counted_pairs(call);
    API(miller) f;
    API(miller_loop_prepared)(&f, pairs.p, shim_prepare(pairs), pairs.n);
    give_miller(call, &f);
}
