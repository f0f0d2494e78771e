description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fm16
seed: 2^48 - 2^44 - 2^38 + 2^31
a: 1
