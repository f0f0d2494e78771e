description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: sg18
seed: -(2^63 + 2^54 + 2^16)
b: 15
