description: SNARK-friendly, from the 192-bit comparison of Aranha, Fotiadis and Guillevic
family: bls24
seed: -2^51 + 2^49 + 2^44 + 2^35 + 1
b: 1
