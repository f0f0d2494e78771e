description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fm20
seed: -2^48 + 2^22 - 2^15 - 1
a: 29
