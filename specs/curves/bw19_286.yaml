description: One of the curves that Dai, Zhang and Zhao compare at the 128-bit level
family: bw19
seed: -145
b: 31
