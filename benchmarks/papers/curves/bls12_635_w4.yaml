description: Has the sizes, weight and cofactors that "Subgroup security in pairing-based cryptography" lists in Table 1
family: bls12
seed: 2^106 - 2^72 + 2^69 - 1
tower: [u^2 + 1, v^3 - (u + 1), w^2 - v]
