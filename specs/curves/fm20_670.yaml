description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fm20
seed: -2^56 + 2^44 + 1
a: 1
