"""Scripts for people who work on Kỳ Quán. None of them is installed."""
