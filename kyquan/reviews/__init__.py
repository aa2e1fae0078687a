"""Where a finished game went wrong, and practising that."""
