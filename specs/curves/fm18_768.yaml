description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fm18
seed: -2^64 + 2^33 + 2^30 + 2^20 + 1
b: 5
