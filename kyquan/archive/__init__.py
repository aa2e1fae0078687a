"""Games as files: importing them, exporting them, and replaying imported ones."""
