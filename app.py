"""Starts Kỳ Quán from a checkout, making its environment first if need be."""

import sys

from tools import environment

if __name__ == "__main__":
    sys.exit(environment.run_module("kyquan", sys.argv[1:]))
