description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: gg20b
seed: 2^49 + 2^46 - 2^41 + 2^35 + 2^30 - 1
a: 2
