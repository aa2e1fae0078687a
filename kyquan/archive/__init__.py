"""Games as files: importing them, keeping them, and exporting them."""
