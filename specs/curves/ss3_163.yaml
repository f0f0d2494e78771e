description: SS(163,-) of Page, Smart and Vercauteren; broken, for study only
family: supersingular3
degree: 163
b: -1
