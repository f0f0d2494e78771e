"""The Miller loop: its plans, the walk that follows one, and the steps and lines on the way."""
