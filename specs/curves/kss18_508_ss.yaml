description: Subgroup-secure, from Barreto et al.
family: kss18
seed: 2^64 + 2^47 + 2^43 + 2^37 + 2^26 + 2^25 + 2^19 - 2^13 - 2^7
b: 2
tower: [v^3 - 2, w^3 - v, z^2 - w]
twist: D
