description: Listed by Aranha, Fotiadis and Guillevic for the 256-bit level
family: bls24
seed: 2^109 - 2^75 + 2^65 - 1
