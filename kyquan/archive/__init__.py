"""Where records are kept: their collections, their indexes, and their way out as files."""
