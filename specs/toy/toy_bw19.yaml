description: For tests only, with the family's smallest useful seed
family: bw19
seed: -145
