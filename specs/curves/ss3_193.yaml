description: SS(193,-) of Page, Smart and Vercauteren; broken, for study only
family: supersingular3
degree: 193
b: -1
