description: Fotiadis-Martindale curves of embedding degree 15
k: 15
D: 3
p: (3x^16 - 3x^15 - 2x^14 + 4x^13 - 4x^12 + 3x^11 + 4x^10 - 9x^9 + 7x^8 - 4x^6 + 7x^5 - 2x^4 + 3x^2 - 3x + 3)/3
r: x^8 - x^7 + x^5 - x^4 + x^3 - x + 1
t: x^8 - x^7 + x^5 + x^3 - x + 2
pairing:
  vector: [x, 0, 0, 0, -1]
  power: 3*(x^4 - x^3 - x^2 + 2x - 1)
  hard_part: |
    c = 3x^8 - 2x^6 - x^5 - 2x^4 + 3x^2 + 3
    a = x^2 - x
    b = a*x^2 + x - 1
    s = b*x^2 + x + (b + (a + p^8)*p^8)*p^8
    return c*(p^13 - p^14 + 1) - (c*s + 3*(x^2 + p^8))*(x + p^4)*p^2
