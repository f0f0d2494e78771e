/* GT. */

CONSTANT(gt, one)
BINARY(gt, mul)
UNARY(gt, sqr)
UNARY(gt, inv)
RELATION(gt, equal)
PREDICATE(gt, is_one)
PREDICATE(gt, in_subgroup)
MIXED(gt, pow, scalar)
MIXED(gt, pow_vartime, scalar)
MIXED(gt, pow_cyclotomic, scalar)
ENCODER(gt, encode, MACRO(GT_BYTES))
DECODER(gt, decode)
DECODER(gt, decode_cyclotomic)

#if HAS_gt_encode_compressed
ENCODER(gt, encode_compressed, MACRO(GT_COMPRESSED_BYTES))
#endif

#if HAS_gt_encode_trace
ENCODER(gt, encode_trace, MACRO(GT_TRACE_BYTES))
#endif

/* Takes a base and n, checks each power by 0 to n - 1 against a running product, and gives that. */
OPERATION(gt_walk)
{
    TAKE(gt, base);
    API(gt) product, powers[2];
    API(scalar) s;
    API(gt_one)(&product);
    for (uint64_t i = 0, n = take_number(call); i < n; i++) {
        API(scalar_from_u64)(&s, i);
        API(gt_pow)(&powers[0], &base, &s);
        API(gt_pow_vartime)(&powers[1], &base, &s);
        for (int j = 0; j < 2; j++)
            shim_require(call, API(gt_equal)(&powers[j], &product), "a power is wrong");
        API(gt_mul)(&product, &product, &base);
    }
    give_gt(call, &product);
}
