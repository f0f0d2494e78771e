description: For tests only, with the family's smallest useful seed
family: fst22_66
seed: -2
