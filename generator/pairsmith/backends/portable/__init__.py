"""C99 on 64-bit limbs, for every target."""
