description: Subgroup-secure, from Barreto et al.
family: bls12
seed: -2^106 - 2^92 - 2^60 - 2^34 + 2^12 - 2^9
b: -2
tower: [u^2 + 1, v^3 - (u + 1), w^2 - v]
twist: D
