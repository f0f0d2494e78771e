description: For tests only, with the family's smallest useful seed
family: fm20
seed: -11
