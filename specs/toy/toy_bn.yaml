description: For tests only, with the family's smallest useful seed
family: bn
seed: -15
