description: Scott-Guillevic curves of embedding degree 20
k: 20
D: 1
p: 128x^14 + 128x^13 - 32x^12 - 96x^11 - 48x^10 + 32x^9 + 56x^8 + 32x^7 - 4x^6 - 12x^5 - 6x^4 + 4x^2 + 2x + 1
r: 16x^8 + 16x^7 + 8x^6 - 4x^4 + 2x^2 + 2x + 1
t: 16x^7 + 8x^6 - 4x^4 - 4x^3 + 2x^2 + 2x + 2
pairing:
  vector: [2x, 0, 1, 0, 0, 0, 0, -1]
  power: 2x^3
  hard_part: |
    h = 2x^2*(4x^4 - 3x^2 + 1)
    l6 = x*h + 1
    y0 = 2x*l6 - 1
    l7 = x*y0
    y1 = 2x*l7
    l0 = -x*y1
    y2 = -2x*l0
    l1 = -x*y2
    l4 = l1 - l6 - y0
    l3 = -l1 + l6 + y2
    l2 = -l3 + y1 + l7 - h
    l5 = -l3 + l0 - h
    return l0 + l1*p + l2*p^2 + l3*p^3 + l4*p^4 + l5*p^5 + l6*p^6 + l7*p^7
