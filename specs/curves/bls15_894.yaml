description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: bls15
seed: 2^74 + 2^73 + 2^62 + 2^59 + 2^6
b: -2
