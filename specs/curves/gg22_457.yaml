description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: gg22
seed: -2^20 + 2^18 + 2^13 - 2^10 - 2^8 - 2^2 + 1
a: -5/7
b: -2/7
