description: SS(353,-) of Page, Smart and Vercauteren; broken, for study only
family: supersingular3
degree: 353
b: -1
