description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: bls27
seed: 2^21 + 2^19 + 2^17 - 2^11 + 2^5 - 2^3
b: -2
