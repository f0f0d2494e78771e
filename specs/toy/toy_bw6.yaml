description: For tests only, with the family's smallest useful seed
family: bw6
seed: 76
