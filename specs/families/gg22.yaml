description: Gasnier-Guillevic curves of embedding degree 22
k: 22
D: 7
p: (x^24 - x^23 + 2x^22 + 67x^13 + 94x^12 + 134x^11 + 2048x^2 + 5197x + 4096)/7406
r: (x^20 - x^19 - x^18 + 3x^17 - x^16 - 5x^15 + 7x^14 + 3x^13 - 17x^12 + 11x^11 + 23x^10 + 22x^9 - 68x^8 + 24x^7
   + 112x^6 - 160x^5 - 64x^4 + 384x^3 - 256x^2 - 512x + 1024)/529
t: (x^12 + 45x + 46)/46
pairing:
  vector: [x^2, -x, 2]
  power: 14*(11x^9 - 34x^8 + 12x^7 + 56x^6 - 80x^5 - 32x^4 + 192x^3 - 128x^2 - 256x + 512)
  hard_part: |
    c = x^2 - x + 2
    g = x^9 + x^8*p - x^7*p^2 - 3x^6*p^3 - x^5*p^4 + 5x^4*p^5 + 7x^3*p^6 - 3x^2*p^7 - 17x*p^8 - 11p^9
    return 529*(c - 7p)*p^9 - (c*(x^11 + 23x*p^10 + 45) + 161x)*g
