description: Listed by Aranha, Fotiadis and Guillevic for the 256-bit level
family: kss18
seed: 2^186 - 2^75 - 2^22 + 2^4
