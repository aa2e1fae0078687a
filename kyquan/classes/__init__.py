"""A class: its teachers and pupils, how pupils get in, and who may see them."""
