description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fst22_63
seed: 2^21 - 2^13 + 2^6 + 2^3 + 1
a: 1
