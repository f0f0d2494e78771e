description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: bls21
seed: -2^32 + 2^25 + 2^6 + 2
b: 16
