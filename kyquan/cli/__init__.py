"""The `kyquan` command, and all that it can do."""
