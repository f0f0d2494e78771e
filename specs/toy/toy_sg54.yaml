description: For tests only, with the family's smallest useful seed
family: sg54
seed: 10
