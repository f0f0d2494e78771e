description: Gasnier-Guillevic curves of embedding degree 20 (second variant)
k: 20
D: 1
p: (x^12 - 2x^11 + 5x^10 - 76x^7 - 176x^6 - 380x^5 + 3125x^2 + 12938x + 15625)/33620
r: (x^8 - 4x^7 + 11x^6 - 24x^5 + 41x^4 - 120x^3 + 275x^2 - 500x + 625)/25625
t: (-2x^6 + 117x + 205)/205
pairing:
  vector: [x, -1, 0, 0, 0, 0, -2]
  power: (164x^7 - 656x^6 + 1312x^5 - 1968x^4 + 1312x^3 - 1640x^2)/125
  hard_part: |
    c = x^2 - 2x + 5
    q = p^5
    e1 = -41p^2 + x*p*(7 + 24*q) + x^2*(11 + 2*q) - x^3*p^4*(4 + 3*q) + x^4*p^3*(q - 2) + x^5*p^7
    e2 = -625p*(2 + q) + 125x*(3*q - 4) + 25x^2*p^4*(11 - 2*q) + 5x^3*p^3*(7 - 24*q) - 38x^4*p^7
    return (x^4*c - 328)*e1 + c*e2 + 6724p^7
