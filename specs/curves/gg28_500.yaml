description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: gg28
seed: -2^32 - 2^28 + 2^19 + 2^9 - 2^3 - 1
a: 9
