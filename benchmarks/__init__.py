"""`make bench`: generated libraries beside blst, mcl, gnark-crypto and RELIC, in one run."""
