"""The web app: one page, which a computer serves (`server`) or a phone runs alone (`standalone`)."""
