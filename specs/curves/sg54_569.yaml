description: Listed by Aranha, Fotiadis and Guillevic for the 256-bit level
family: sg54
seed: 2^27 + 2^26 + 2^22 + 2^14 + 2^6 + 2
b: 12
