description: Brezing-Weng curves of embedding degree 13
k: 13
D: 3
p: (x^28 - x^27 + x^26 - x^15 - 2x^14 - x^13 + x^2 + 2x + 1)/3
r: x^24 + x^23 - x^21 - x^20 + x^18 + x^17 - x^15 - x^14 + x^12 - x^10 - x^9 + x^7 + x^6 - x^4 - x^3 + x + 1
t: -x^14 + x + 1
pairing:
  vector: [x^2, -x, 1]
  power: 3
  hard_part: |
    y = -x
    l0 = -y^15 - 2*y^14 - 2*y^13 - y^12 - y^2 + 2*y + 2
    l1 = -y^18 - 2*y^17 - 2*y^16 - y^15 - y^5 + 2*y^4 + 2*y^3
    l2 = y^16 + y^15 + y^14 + y^4 + 2*y^3 - y^2 + y
    l3 = y^16 + y^15 + y^14 - 4*y^2 - y - 1
    return l0 + 3p + (l1 + l2*p + l3*p^2)*(p^10 + y^3*p^7 + y^6*p^4 + y^9*p)
