description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: bls27
seed: -2^21 - 2^19 - 2^15 + 2^10 + 2^4 + 2^2 + 1
b: 1
