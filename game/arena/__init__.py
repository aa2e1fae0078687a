"""An arena: a set time in which players are paired again as they finish."""
