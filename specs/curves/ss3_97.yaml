description: SS(97,+) of Page, Smart and Vercauteren; broken, for study only
family: supersingular3
degree: 97
b: 1
