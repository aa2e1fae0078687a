"""What every page and API route needs."""
