description: Listed by Aranha, Fotiadis and Guillevic for the 256-bit level
family: kss36
seed: -2^58 + 2^45 + 2^40 + 2^34 + 2^5
