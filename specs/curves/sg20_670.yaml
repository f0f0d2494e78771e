description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: sg20
seed: -2^47 - 2^45 + 2^15 + 2^13
a: 1
