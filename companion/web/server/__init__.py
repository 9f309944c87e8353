"""A computer as referee for phones, over HTTPS on the local network."""
