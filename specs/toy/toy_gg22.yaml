description: For tests only, with the family's smallest useful seed
family: gg22
seed: 138765
