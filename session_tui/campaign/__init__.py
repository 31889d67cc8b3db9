"""A campaign as data: its entries, the state that they fold to, and who may see what."""
