description: Kachisa-Schaefer-Scott curves of embedding degree 16
k: 16
D: 1
p: (x^10 + 2x^9 + 5x^8 + 48x^6 + 152x^5 + 240x^4 + 625x^2 + 2398x + 3125)/980
r: (x^8 + 48x^4 + 625)/61250
t: (2x^5 + 41x + 35)/35
pairing:
  vector: [2, 0, 0, x, 1]
  power: (2x^7 + 48x^3)/125
  hard_part: |
    c = x^2 + 2x + 5
    e1 = x^4*p^7 + x^3*(1 - 2p^4) + x^2*p*(3 + 4p^4) + x*p^2*(2p^4 - 11) + p^3*(7 + 24p^4)
    e2 = 125p^2*(p^4 - 2) + 25x*p*(3p^4 + 4) + 5x^2*(2 - 11p^4)
    return (x^3*c + 56)*e1 + c*e2 - 1540p^7
