description: Fotiadis-Martindale curves of embedding degree 15
k: 15
D: 3
p: (3x^16 - 3x^15 - 2x^14 + 4x^13 - 4x^12 + 3x^11 + 4x^10 - 9x^9 + 7x^8 - 4x^6 + 7x^5 - 2x^4 + 3x^2 - 3x + 3)/3
r: x^8 - x^7 + x^5 - x^4 + x^3 - x + 1
t: x^8 - x^7 + x^5 + x^3 - x + 2
pairing:
  vector: [x, 0, 0, 0, -1]
  power: 3x^4 - 3x^3 + 3x
  hard_part: |
    l6 = -3x^8 + 2x^6 + x^5 + 2x^4 - 3x^2 - 3
    l0 = -(x^6 - x^4 + x^3)*l6 + 3x^2 + 3x
    l1 = x^7*l6 - 3*(x^3 + x^2 + x)
    l2 = x^3*l6
    l3 = -(x^7 + x^2 - 1)*l6 + 3*(x^3 + x^2 + x)
    l4 = (x^7 - x^5 - 1)*l6 - 3*(x^3 + x^2 - 1)
    l5 = x^4*l6 - 3
    l7 = -(x^4 - x^3 + x)*l6 + 3
    return l0 + l1*p + l2*p^2 + l3*p^3 + l4*p^4 + l5*p^5 + l6*p^6 + l7*p^7
