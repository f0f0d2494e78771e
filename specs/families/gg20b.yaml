description: Gasnier-Guillevic curves of embedding degree 20 (second variant)
k: 20
D: 1
p: (x^12 - 2x^11 + 5x^10 - 76x^7 - 176x^6 - 380x^5 + 3125x^2 + 12938x + 15625)/33620
r: (x^8 - 4x^7 + 11x^6 - 24x^5 + 41x^4 - 120x^3 + 275x^2 - 500x + 625)/25625
t: (-2x^6 + 117x + 205)/205
pairing:
  vector: [x, -1, 0, 0, 0, 0, -2]
  power: 164x*(11x^3 - 44x^2 + 80x - 100)/125
  hard_part: |
    g1 = x + (p + 2p^6)
    g2 = x^2 + g1*(p + 2p^6)
    g3 = x^3 + g2*(p + 2p^6)
    g4 = x^4 + g3*(p + 2p^6)
    return -(((x^2 - 2x + 5)*(x^5 + 41p^5 - 38) - 328x)*g4 + 6724*(1 - 2p^5)) * p^4
