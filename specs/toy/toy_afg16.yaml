description: For tests only, with the family's smallest useful seed
family: afg16
seed: 140
