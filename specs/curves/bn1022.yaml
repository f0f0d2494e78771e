description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: bn
seed: -2^254 + 2^33 + 2^6
