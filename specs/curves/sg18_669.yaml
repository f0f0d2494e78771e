description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: sg18
seed: 2^66 + 2^60 + 2^43 + 2^3
b: 17
