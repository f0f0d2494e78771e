description: Odd prime embedding degree and a small G1, from Dai, Zhang and Zhao
family: bw13
seed: -(2^11 + 2^7 + 2^5 + 2^4)
b: -17
tower: [v^13 - 2]
twist: none
