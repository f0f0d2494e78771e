description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: afg16
seed: 2^48 - 2^28 - 2^25 + 2^2
a: 1
