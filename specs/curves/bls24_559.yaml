description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: bls24
seed: -2^56 - 2^43 + 2^9 - 2^6
