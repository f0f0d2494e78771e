/* The optional bls module. */

#if HAS_bls_keygen
OPERATION(bls_keygen)
{
    shim_bytes ikm = take_bytes(call), info = take_bytes(call);
    GIVE_DECODED(scalar, API(bls_keygen)(out, ikm.data, ikm.len, info.data, info.len));
}

#define SIGNATURES(variant, keys, signatures, suffix)                                                                \
    OPERATION(bls_##variant##_sign##suffix)                                                                          \
    {                                                                                                                \
        TAKE(scalar, sk);                                                                                            \
        shim_bytes msg = take_bytes(call), dst = take_bytes(call);                                                   \
        GIVE_DECODED(signatures, API(bls_##variant##_sign##suffix)(out, &sk, msg.data, msg.len, dst.data, dst.len)); \
    }                                                                                                                \
    OPERATION(bls_##variant##_verify##suffix)                                                                        \
    {                                                                                                                \
        TAKE(keys, pk);                                                                                              \
        TAKE(signatures, sig);                                                                                       \
        shim_bytes msg = take_bytes(call), dst = take_bytes(call);                                                   \
        give_number(call, API(bls_##variant##_verify##suffix)(&pk, &sig, msg.data, msg.len, dst.data, dst.len));     \
    }

SIGNATURES(minpk, g1, g2, )
SIGNATURES(minpk, g1, g2, _augmented)
SIGNATURES(minsig, g2, g1, )
SIGNATURES(minsig, g2, g1, _augmented)
#endif
