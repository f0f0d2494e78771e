description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fm15
seed: 2^47 + 2^46 + 2^34 + 2^14 + 2^13 + 2^11
b: 1
