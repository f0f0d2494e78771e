description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: bls24
seed: -2^51 - 2^28 + 2^11 - 1
b: 1
