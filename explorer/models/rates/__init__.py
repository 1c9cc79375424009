"""How the examples needed grow with 1/ε and with d."""
