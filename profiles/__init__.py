"""The catalogue, the trained profiles, and the code that rebuilds them."""
