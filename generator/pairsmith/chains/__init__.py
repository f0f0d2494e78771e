"""Addition chains: their notation, their verification and the search for short ones."""
