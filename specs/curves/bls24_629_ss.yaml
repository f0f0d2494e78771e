description: Subgroup-secure, from Barreto et al.
family: bls24
seed: -(2^63 - 2^47 - 2^31 - 2^26 - 2^24 + 2^8 - 2^5 + 1)
b: 1
tower: [u^2 + 1, v^2 - (u + 1), w^3 - v, z^2 - w]
twist: M
