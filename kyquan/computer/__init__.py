"""The computer: engine processes, the scheduler that shares them, and the turns that they play."""
