description: Has the sizes and weight that "Subgroup security in pairing-based cryptography" lists in Table 2
family: bls24
seed: 2^63 - 2^47 + 2^38
tower: [u^2 + 1, v^2 - (u + 1), w^3 - v, z^2 - w]
