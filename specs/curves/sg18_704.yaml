description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: sg18
seed: 2^70 - 2^68 - 2^54 + 2^28
b: 23
