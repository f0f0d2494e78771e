"""Vector backends: a routine's independent products and reductions run side by side, one to a lane.

Inside a routine a value is a row of unsaturated digits, so a sum is a few vector additions with no carry. The product
and reduction kernels transpose a batch of rows, and work on one digit of every value at a time. Routines read and
write the same limbs as the scalar backends, so each can run on whichever is fastest for it.
"""
