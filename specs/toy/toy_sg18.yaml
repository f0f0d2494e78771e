description: For tests only, with the family's smallest useful seed
family: sg18
seed: -8
