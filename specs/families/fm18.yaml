description: Fotiadis-Martindale curves of embedding degree 18
k: 18
D: 3
p: (3x^12 - 3x^9 + x^8 - 2x^7 + 7x^6 - x^5 - x^4 - 4x^3 + x^2 - 2x + 4)/3
r: x^6 - x^3 + 1
t: x^6 - x^4 - x^3 + 2
pairing:
  vector: [1, 0, x]
  power: 3
  hard_part: ((3x^6 + x^2 - 2x + 4)*(x^3 + p^6) - 3x) * (x^2 + x*p^7 - p^5) * p^6 + 3
