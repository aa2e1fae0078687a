"""What runs beside the requests: loops, and the pool for long computations."""
