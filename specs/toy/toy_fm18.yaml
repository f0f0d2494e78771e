description: For tests only, with the family's smallest useful seed
family: fm18
seed: 49
