description: For tests only, with the family's smallest useful seed
family: bw13
seed: -1219
