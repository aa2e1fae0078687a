"""Club events: round robins and Swiss tournaments."""
