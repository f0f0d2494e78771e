description: SS(239,-) of Page, Smart and Vercauteren; broken, for study only
family: supersingular3
degree: 239
b: -1
