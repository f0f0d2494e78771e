description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fst22_66
seed: 2^19 + 2^15 + 2^13 + 2^11 + 2^3
b: -2
