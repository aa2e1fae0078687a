"""Round robins and Swiss events: entries, pairing, results and standings. Pure."""
