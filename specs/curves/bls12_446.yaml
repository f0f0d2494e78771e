description: One of the curves that Dai, Zhang and Zhao compare at the 128-bit level
family: bls12
seed: -(2^74 + 2^73 + 2^63 + 2^57 + 2^50 + 2^17 + 1)
b: 1
