description: Listed by Aranha, Fotiadis and Guillevic for the 256-bit level
family: bls48
seed: 2^32 - 2^18 - 2^10 - 2^4
b: 4
