description: The BN curve with a seed of weight 3, which RELIC calls BN_P254
family: bn
seed: -(2^62 + 2^55 + 1)
b: 2
tower: [u^2 + 1, v^3 - (u + 1), w^2 - v]
twist: D
