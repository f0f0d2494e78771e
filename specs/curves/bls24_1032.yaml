description: Listed by Aranha, Fotiadis and Guillevic for the 256-bit level
family: bls24
seed: -2^103 - 2^101 + 2^68 + 2^50
