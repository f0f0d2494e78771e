description: For tests only, in characteristic 3
family: supersingular3
degree: 31
b: 1
