description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: bls12
seed: -(2^192 - 2^188 + 2^115 + 2^110 + 2^44 + 1)
b: 1
