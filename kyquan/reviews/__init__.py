"""Where a finished game or a record went wrong, and practising that."""
