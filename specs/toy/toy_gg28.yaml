description: For tests only, with the family's smallest useful seed
family: gg28
seed: -8541
