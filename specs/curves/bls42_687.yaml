description: Listed by Aranha, Fotiadis and Guillevic for the 256-bit level
family: bls42
seed: 2^43 - 2^8 + 2^2 - 1
