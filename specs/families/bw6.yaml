description: Brezing-Weng curves of embedding degree 6, whose r is BLS12's p
k: 6
D: 3
p: (103x^12 - 379x^11 + 250x^10 + 691x^9 - 911x^8 - 79x^7 + 623x^6 - 640x^5 + 274x^4 + 763x^3 + 73x^2 + 254x
   + 229)/9
r: (x - 1)^2*(x^4 - x^2 + 1)/3 + x
t: x^5 - 3x^4 + 3x^3 - x + 3 + 13*((x - 1)^2*(x^4 - x^2 + 1)/3 + x)
pairing:
  vector: [x + 1, x^3 - x^2 - x]
  power: 3*(x + 1)
  hard_part: |
    y = x - 1
    c = 103y^6 + 445y^5 + 584y^4 + 239y^3 + 139y^2 + 342y + 411
    return c*(y^3 + 2y^2 - 1 + (y + 2)*p) + 9*(y^2 + p)
