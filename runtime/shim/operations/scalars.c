/* Arithmetic modulo r. */

DECODER(scalar, decode)
BINARY(scalar, add)
BINARY(scalar, sub)
BINARY(scalar, mul)
UNARY(scalar, neg)
UNARY(scalar, inv)
RELATION(scalar, equal)
PREDICATE(scalar, is_zero)

OPERATION(scalar_reduce)
{
    shim_bytes in = take_bytes(call);
    API(scalar) *out = shim_allocate(sizeof *out);
    API(scalar_reduce)(out, in.data, in.len);
    give_scalar(call, out);
}

OPERATION(scalar_from_u64)
{
    API(scalar) *out = shim_allocate(sizeof *out);
    API(scalar_from_u64)(out, take_number(call));
    give_scalar(call, out);
}
