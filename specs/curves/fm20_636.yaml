description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fm20
seed: -2^53 - 2^49 + 2^10 + 1
a: 1
