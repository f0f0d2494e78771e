/* Hashing and cofactor clearing. A call that fails must leave its output as it was. */

#if HAS_expand_message
OPERATION(expand_message)
{
    size_t len = (size_t)take_number(call);
    shim_bytes msg = take_bytes(call), dst = take_bytes(call);
    uint8_t *out = shim_allocate(len);
    API(status) status = API(expand_message)(out, len, msg.data, msg.len, dst.data, dst.len);
    give_number(call, status);
    if (status == MACRO(OK))
        give_bytes(call, out, len);
    for (size_t i = 0; status != MACRO(OK) && i < len; i++)
        shim_require(call, out[i] == 0xa5, "a failed call changed its output");
}
#endif

#define GIVE_HASHED(type, function, ...) GIVE_DECODED(type, API(type##_##function)(out, __VA_ARGS__))

#define HASH(type, function)                                               \
    OPERATION(type##_##function)                                           \
    {                                                                      \
        shim_bytes msg = take_bytes(call), dst = take_bytes(call);         \
        GIVE_HASHED(type, function, msg.data, msg.len, dst.data, dst.len); \
    }

#define HASHING(group)                                                                                    \
    HASH(group, hash)                                                                                     \
    HASH(group, hash_nonuniform)                                                                          \
    UNARY(group, clear_cofactor)                                                                          \
    OPERATION(group##_hash_prefixed)                                                                      \
    {                                                                                                     \
        shim_bytes prefix = take_bytes(call), msg = take_bytes(call), dst = take_bytes(call);             \
        GIVE_HASHED(group, hash_prefixed, prefix.data, prefix.len, msg.data, msg.len, dst.data, dst.len); \
    }                                                                                                     \
    DECODER(group, map)

#if HAS_scalar_hash
HASH(scalar, hash)
#endif

#if HAS_g1_map
HASHING(g1)
HASHING(g2)
#endif
