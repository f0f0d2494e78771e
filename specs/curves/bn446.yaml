description: One of the curves that Dai, Zhang and Zhao compare at the 128-bit level
family: bn
seed: 2^110 + 2^36 + 1
b: 257
