/* A benchmark for every function of the optional bls module. Sample i is signer i, who signs message i. */

#if HAS_bls_keygen
TIME_VALUE(bls_keygen, scalar, MUST_SUCCEED(API(bls_keygen)(&out, MESSAGE, NULL, 0)))
TIME_VALUE(bls_keygen_salted, scalar, MUST_SUCCEED(API(bls_keygen_salted)(&out, MESSAGE, NULL, 0, TAG)))

#define TIME_MAKER(name, type, ...) TIME_VALUE(name, type, MUST_SUCCEED(API(name)(&out, __VA_ARGS__)))

/* `signing` writes sigs[i]. The verdict may use those, their sum, pks and msgs, and must be true. */
#define TIME_VERIFIER(V, K, S, name, signing, verdict)                         \
    OPERATION(time_##V##_##name)                                               \
    {                                                                          \
        bool out = true;                                                       \
        API(K) pks[SHIM_SAMPLES];                                              \
        API(S) sigs[SHIM_SAMPLES], sum;                                        \
        API(bls_message) msgs[SHIM_SAMPLES];                                   \
        for (size_t i = 0; i < SHIM_SAMPLES; i++) {                            \
            msgs[i] = (API(bls_message)){MESSAGE};                             \
            MUST_SUCCEED(API(V##_public_key)(&pks[i], SAMPLE(scalar)));        \
            MUST_SUCCEED(signing);                                             \
        }                                                                      \
        (void)msgs;                                                            \
        MUST_SUCCEED(API(V##_aggregate)(&sum, sigs, SHIM_SAMPLES));            \
        TIME(out &= verdict);                                                  \
        shim_require(call, out, "a verification that was being timed failed"); \
    }

#define SIGN(function, ...) API(function)(&sigs[i], SAMPLE(scalar), __VA_ARGS__)
#define FIRST_MESSAGE shim_sample.message[0], sizeof shim_sample.message[0]

#define TIME_SCHEME(V, K, S, suffix)                                                           \
    TIME_MAKER(V##_sign##suffix, S, SAMPLE(scalar), MESSAGE, TAG)                              \
    TIME_VERIFIER(V, K, S, verify##suffix, SIGN(V##_sign##suffix, MESSAGE, TAG),               \
                  API(V##_verify##suffix)(&pks[i], &sigs[i], MESSAGE, TAG))                    \
    TIME_VERIFIER(V, K, S, aggregate_verify##suffix##_8, SIGN(V##_sign##suffix, MESSAGE, TAG), \
                  API(V##_aggregate_verify##suffix)(pks, &sum, msgs, SHIM_SAMPLES, TAG))

/* V is the variant, K the group of its keys and S that of its signatures. */
#define TIME_VARIANT(V, K, S)                                                                                     \
    TIME_MAKER(V##_public_key, K, SAMPLE(scalar))                                                                 \
    TIME_VERDICT(V##_key_verify, API(V##_key_verify)(SAMPLE(K)))                                                  \
    TIME_SCHEME(V, K, S, )                                                                                        \
    TIME_SCHEME(V, K, S, _augmented)                                                                              \
    TIME_MAKER(V##_pop_prove, S, SAMPLE(scalar), TAG)                                                             \
    TIME_VERIFIER(V, K, S, pop_verify, SIGN(V##_pop_prove, TAG), API(V##_pop_verify)(&pks[i], &sigs[i], TAG))     \
    TIME_VALUE(V##_aggregate_8, S, MUST_SUCCEED(API(V##_aggregate)(&out, shim_sample.S, SHIM_SAMPLES)))           \
    TIME_VALUE(V##_aggregate_keys_8, K, MUST_SUCCEED(API(V##_aggregate_keys)(&out, shim_sample.K, SHIM_SAMPLES))) \
    TIME_VERIFIER(V, K, S, aggregate_verify_pop_8, SIGN(V##_sign, MESSAGE, TAG),                                  \
                  API(V##_aggregate_verify_pop)(pks, &sum, msgs, SHIM_SAMPLES, TAG))                              \
    TIME_VERIFIER(V, K, S, fast_aggregate_verify_8, SIGN(V##_sign, FIRST_MESSAGE, TAG),                           \
                  API(V##_fast_aggregate_verify)(pks, SHIM_SAMPLES, &sum, FIRST_MESSAGE, TAG))                    \
    TIME_VERIFIER(V, K, S, batch_verify_8, SIGN(V##_sign, MESSAGE, TAG),                                          \
                  API(V##_batch_verify)(pks, sigs, msgs, SHIM_SAMPLES, TAG, MESSAGE))

TIME_VARIANT(bls_minpk, g1, g2)
TIME_VARIANT(bls_minsig, g2, g1)
#endif
