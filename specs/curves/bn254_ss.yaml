description: Subgroup-secure, from Barreto et al.
family: bn
seed: 2^62 + 2^59 + 2^55 + 2^15 + 2^10 - 1
b: 5
tower: [u^2 + 1, v^3 - (u + 1), w^2 - v]
twist: M
